#include "core/play/analyser.h"

namespace diorama {

void Analyser::compile(Version version, const Runtime* running, const std::stop_token& stop) {
    newest_ = std::move(version);
    compiling_ = {};
    wasCancelled_ = false;
    if (!canPlay(engine_, *newest_.level))
        return;
    const LoadOptions options{.act = newest_.options.act,
                              .area = newest_.options.area,
                              .trackOrigins = true,
                              .standInPlayer = true,
                              .previous = running,
                              .stop = stop};
    auto runtime = engine_.load(*newest_.level, *newest_.files, options, compiling_);
    wasCancelled_ = !runtime && stop.stop_requested();
    scriptsFailed_ = !runtime && !wasCancelled_;
    if (wasCancelled_)
        compiling_ = {};
    if (runtime)
        lastGood_ = {std::move(runtime), newest_.files, playerSignOf(*newest_.level, engine_.describe())};
}

std::shared_ptr<const Analysis> Analyser::analyse(const std::stop_token& stop) {
    const auto& runtime = lastGood_.runtime;
    Analysis analysis{.files = newest_.files,
                      .diagnostics = compiling_,
                      .scriptsFailed = scriptsFailed_,
                      .sources = runtime ? runtime->files() : newest_.level->scripts};
    bool isFresh = runtime && !scriptsFailed_ && !wasCancelled_;
    Observer observer{.stop = stop};
    if (isFresh)
        analysis.survey = runtime->survey(observer);
    if (isFresh && stop.stop_requested()) {
        wasCancelled_ = true;
        isFresh = false;
    }
    if (isFresh) {
        analysis.diagnostics.append(observer.diagnostics);
        analysis.surveyFiles = lastGood_.files;
        analysis.runtime = runtime;
    } else {
        analysis.survey = analysis_->survey;
        analysis.surveyFiles = analysis_->surveyFiles;
        analysis.runtime = analysis_->runtime;
    }
    if (wasCancelled_)
        analysis.diagnostics.warning({},
                                     "the preview was cancelled, and is out of date until you edit or play");
    engine_.check(*newest_.level, isFresh ? &analysis.survey : nullptr, analysis.diagnostics);
    return analysis_ = std::make_shared<const Analysis>(std::move(analysis));
}

std::shared_ptr<const Analysis> Analyser::failure(std::string_view reason) const {
    auto analysis = *analysis_;
    analysis.files = newest_.files;
    analysis.diagnostics = {};
    analysis.diagnostics.error({}, "the preview failed ({}); your edits are safe, and can be saved", reason);
    return std::make_shared<const Analysis>(std::move(analysis));
}

} // namespace diorama
