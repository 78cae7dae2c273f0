#include "exporters/png/png.h"

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>

namespace diorama {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
constexpr std::uint32_t sizeOffset = 16;

std::uint32_t argb(std::uint32_t red, std::uint32_t green, std::uint32_t blue, std::uint32_t alpha) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}

class Decoder {
public:
    explicit Decoder(std::string_view bytes)
        : bytes_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore)),
          info_(png_create_info_struct(png_)) {
        if (!info_) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, supply);
    }
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    bool readHeader() {
        return attempt([this] {
            // libpng would unpack and keep up to a thousand texts of 8 MB each. This skips all chunks but the
            // pixels, the palette and its transparency.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
    }
    std::uint32_t width() const { return png_get_image_width(png_, info_); }
    std::uint32_t height() const { return png_get_image_height(png_, info_); }
    bool isIndexed() const { return png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE; }

    std::vector<std::uint32_t> palette() const {
        png_colorp colours = nullptr;
        png_bytep alphas = nullptr;
        int colourCount = 0;
        int alphaCount = 0;
        png_get_PLTE(png_, info_, &colours, &colourCount);
        png_get_tRNS(png_, info_, &alphas, &alphaCount, nullptr);
        std::vector<std::uint32_t> result;
        result.reserve(static_cast<std::size_t>(colourCount));
        for (int i = 0; i < colourCount; ++i)
            result.push_back(
                argb(colours[i].red, colours[i].green, colours[i].blue, i < alphaCount ? alphas[i] : 0xFF));
        return result;
    }

    /// A byte for each pixel of an indexed file; otherwise red, green, blue and alpha.
    bool readSamples(std::vector<std::uint8_t>& samples) {
        const std::size_t stride = std::size_t{width()} * (isIndexed() ? 1 : 4);
        samples.resize(stride * height());
        std::vector<png_bytep> rows(height());
        for (std::size_t y = 0; y < rows.size(); ++y)
            rows[y] = &samples[y * stride];
        return attempt([&] {
            if (isIndexed()) {
                png_set_packing(png_);
            } else {
                png_set_expand(png_);
                png_set_strip_16(png_);
                png_set_gray_to_rgb(png_);
                png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
            }
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            png_read_image(png_, rows.data());
        });
    }

    std::uint32_t position() const { return static_cast<std::uint32_t>(position_); }
    const std::string& problem() const { return problem_; }

private:
    // libpng leaves by longjmp, so `work` must own nothing that has a destructor.
    template <class Work>
    bool attempt(const Work& work) {
        if (setjmp(png_jmpbuf(png_)))
            return false;
        work();
        return true;
    }

    static void supply(png_structp png, png_bytep into, std::size_t count) {
        auto& self = *static_cast<Decoder*>(png_get_io_ptr(png));
        if (count > self.bytes_.size() - self.position_) {
            self.position_ = self.bytes_.size();
            png_error(png, "the file is cut short");
        }
        std::memcpy(into, self.bytes_.data() + self.position_, count);
        self.position_ += count;
    }
    static void fail(png_structp png, png_const_charp message) {
        static_cast<Decoder*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }
    static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

    std::string_view bytes_;
    std::size_t position_ = 0;
    std::string problem_;
    png_structp png_;
    png_infop info_;
};

} // namespace

std::optional<Png> decodePng(std::string_view bytes, FileId file, Diagnostics& out) {
    if (!bytes.starts_with(signature)) {
        out.error({file}, "this is not a PNG image; save it as one");
        return std::nullopt;
    }
    Decoder decoder(bytes);
    const auto damaged = [&] {
        out.error({file, decoder.position()}, "the PNG image is damaged: {}", decoder.problem());
        return std::nullopt;
    };
    if (!decoder.readHeader())
        return damaged();
    const std::uint32_t width = decoder.width();
    const std::uint32_t height = decoder.height();
    if (std::max(width, height) > maxPngSide || width * height > maxPngPixels) {
        out.error({file, sizeOffset, 8},
                  "the image is {} by {} pixels; the limit is {} on a side and {} in all", width, height,
                  maxPngSide, maxPngPixels);
        return std::nullopt;
    }
    std::vector<std::uint8_t> samples;
    if (!decoder.readSamples(samples))
        return damaged();

    Png png;
    png.image.width = static_cast<int>(width);
    png.image.height = static_cast<int>(height);
    auto& pixels = png.image.pixels;
    pixels.reserve(std::size_t{width} * height);
    if (decoder.isIndexed()) {
        png.palette = decoder.palette();
        png.indices = std::move(samples);
        for (const std::uint8_t index : png.indices)
            pixels.push_back(index < png.palette.size() ? png.palette[index] : argb(0, 0, 0, 0xFF));
    } else {
        for (std::size_t i = 0; i < samples.size(); i += 4)
            pixels.push_back(argb(samples[i], samples[i + 1], samples[i + 2], samples[i + 3]));
    }
    return png;
}

} // namespace diorama
