// Members of archives as documents, with a format of lines: "name=contents", where '|' and ':' stand for the
// line ends and the equals signs of an archive inside.
#include <QTest>

#include "core/base/archive.h"
#include "core/base/text_file.h"
#include "core/document/history.h"
#include "support/testing.h"

using namespace diorama;
using test::contents;
using test::put;

namespace {

std::string swapped(std::string text, std::string_view from, std::string_view to) {
    for (auto& letter : text)
        if (const auto at = from.find(letter); at != std::string_view::npos)
            letter = to[at];
    return text;
}

class Lines : public Archive {
public:
    explicit Lines(std::string_view bytes) {
        for (const auto& line : splitList(bytes, '\n')) {
            names_.push_back(line.substr(0, line.find('=')));
            contents_[names_.back()] = swapped(line.substr(line.find('=') + 1), "|:", "\n=");
        }
    }

    const std::vector<std::string>& members() const override { return names_; }
    Bytes read(std::string_view member, Diagnostics&) const override {
        const auto found = contents_.find(std::string(member));
        return found == contents_.end() ? nullptr : std::make_shared<const std::string>(found->second);
    }
    std::optional<std::string> with(const MemberChanges& changes, Diagnostics&) const override {
        auto all = contents_;
        for (const auto& [name, bytes] : changes)
            all[name] = *bytes;
        std::vector<std::string> lines;
        lines.reserve(all.size());
        for (const auto& [name, text] : all)
            lines.push_back(name + '=' + swapped(text, "\n=", "|:"));
        return joinList(lines, "\n");
    }

private:
    std::vector<std::string> names_;
    std::map<std::string, std::string> contents_;
};

std::shared_ptr<const Archive> openLines(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    if (bytes.find('=') != std::string_view::npos)
        return std::make_shared<Lines>(bytes);
    diagnostics.error({file}, "it has no members");
    return nullptr;
}

struct Opened {
    test::Scratch scratch;
    // Out of order, so that packing it again would show.
    FileId archive = put("a.box", "b=two\na=one\nin=x:deep|y:other");
    FileId first = archive.member("a", openLines);
    FileId deep = archive.member("in", openLines).member("x", openLines);
    Documents documents;
    History history{documents};
    Diagnostics diagnostics;

    bool append(FileId file, const std::string& text) {
        const auto before = documents.read(file);
        history.beginGesture("Append");
        const bool isApplied = history.updateGesture(
            {{{file, static_cast<std::uint32_t>(before ? before->size() : 0)}, text}}, diagnostics);
        history.commitGesture();
        return isApplied;
    }
};

} // namespace

class ArchiveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsMembersAtAnyDepthAsTheSameBytes() {
        const Opened box;
        COMPARE_TEXT(*box.documents.read(box.deep), "deep");
        QVERIFY(box.documents.snapshot()->read(box.deep) == box.documents.read(box.deep));
        QVERIFY(!box.documents.read(box.archive.member("absent", openLines)));
        COMPARE_TEXT(describe(Span{box.deep, 2}, box.documents), "a.box!/in!/x:1:3");
        QVERIFY(box.documents.known() == std::vector{box.archive});
        QVERIFY(box.archive.member("../../out", openLines).outermost() == box.archive);
    }

    void savesEditedAndNewMembers() {
        Opened box;
        QVERIFY(box.append(box.deep, "er") && box.append(box.archive.member("new", openLines), "three"));
        QVERIFY(box.documents.unsaved() == std::vector{box.archive});
        QVERIFY(box.documents.save(box.diagnostics));
        COMPARE_TEXT(contents("a.box"), "a=one\nb=two\nin=x:deeper|y:other\nnew=three");
        QVERIFY(box.documents.unsaved().empty() && box.documents.changedOutside().empty());

        QVERIFY(box.append(box.first, "!") && box.documents.save(box.diagnostics));
        COMPARE_TEXT(contents("a.box"), "a=one!\nb=two\nin=x:deeper|y:other\nnew=three");
    }

    void undoingPastASaveGivesTheFirstBytesBack() {
        Opened box;
        const auto before = contents("a.box");
        QVERIFY(box.append(box.deep, "er") && box.documents.save(box.diagnostics) && box.history.undo());
        QVERIFY(box.documents.isUnsaved(box.archive) && box.documents.save(box.diagnostics));
        COMPARE_TEXT(contents("a.box"), before);
    }

    void neverOverwritesAnOutsideChangeUnasked() {
        Opened box;
        QVERIFY(box.append(box.first, "!"));
        put("a.box", "a=uno\nb=dos");
        QVERIFY(!box.documents.save(box.diagnostics));
        VERIFY_CONTAINS(test::takeReport(box.diagnostics), "changed on the disk");

        box.history.reload(box.archive);
        COMPARE_TEXT(*box.documents.read(box.first), "uno");
        QVERIFY(box.documents.unsaved().empty());
        put("a.box", "a=un\nb=deux");
        box.history.reload(box.archive);
        QVERIFY(box.history.undo() && box.history.undo() && box.documents.save(box.diagnostics));
        COMPARE_TEXT(contents("a.box"), "a=one!\nb=deux");
    }

    void saysWhyAMemberCannotBeRead() {
        Opened box;
        const auto member = put("bad.box", "nothing").member("a", openLines);
        QVERIFY(!readMember(member, box.documents, box.diagnostics));
        COMPARE_TEXT(test::takeReport(box.diagnostics), "bad.box:1:1: error: it has no members\n");
        QVERIFY(box.append(member, "text") && !box.documents.save(box.diagnostics));
        COMPARE_TEXT(contents("bad.box"), "nothing");
    }
};

QTEST_GUILESS_MAIN(ArchiveTest)
#include "archive_test.moc"
