#pragma once

#include "editor/script/script_symbols.h"

#include <QPointer>

class QKeyEvent;

namespace diorama::editor {

class CodeTip;
class CodeView;
class CompletionList;

/// Completion, signatures, help and definitions, for whichever script is showing.
class Assistant : public QObject {
public:
    explicit Assistant(OpenLevel& open);
    ~Assistant() override;

    void attach(CodeView& view);

    // These act on the name at the cursor.
    void complete(CodeView& view);
    void explain(CodeView& view);
    void goToDefinition(CodeView& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What is showing, or waits for the symbols.
    enum class Errand : std::uint8_t { None, Offering, Completing, Explaining, Finding };

    void begin(CodeView& view, Errand errand);
    void update();
    void dismiss();
    void updateCompletions(const CodeContext& context);
    void updateSignature(const Code& code);
    void answer(const CodeContext& context);
    void acceptCompletion();
    bool wantsKey(const QKeyEvent& key) const;
    /// True if it is used up.
    bool takeKey(CodeView& view, const QKeyEvent& key);
    void onTyped(CodeView& view, QChar letter);
    QRect lineAt(std::size_t position) const;

    OpenLevel& open_;
    ScriptSymbols symbols_;
    QPointer<CodeView> view_;
    QPointer<CompletionList> list_;
    QPointer<CodeTip> tip_;
    Errand errand_ = Errand::None;
    bool showsSignature_ = false;
    /// Of the name that the errand is about.
    std::optional<std::size_t> start_;
};

} // namespace diorama::editor
