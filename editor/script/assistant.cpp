#include "editor/script/assistant.h"

#include "editor/look/theme.h"
#include "editor/model/qt_text.h"
#include "editor/script/code_popups.h"
#include "editor/script/code_view.h"

#include <QKeyEvent>
#include <QScrollBar>

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

constexpr std::size_t lettersBeforeOffering = 2;
constexpr std::size_t mostOverloads = 4;
constexpr int rowsInPage = 7;

std::size_t positionIn(const CodeView& view) {
    return static_cast<std::size_t>(view.textCursor().position());
}

Code codeOf(const CodeView& view) {
    return {view.toPlainText().toLatin1().toStdString(), languageOf(view.file())};
}

QString overloadsMarkup(SymbolIndex::Found symbols, std::optional<std::size_t> argument) {
    std::ranges::stable_partition(
        symbols, [&](const Symbol* symbol) { return parametersOf(*symbol).size() > argument; });
    QStringList lines;
    for (const auto* symbol : symbols)
        if (const auto markup = symbolMarkup(*symbol, argument); !lines.contains(markup))
            lines << markup;
    const auto more = lines.size() - static_cast<qsizetype>(mostOverloads);
    return lines.mid(0, mostOverloads).join("<br>") + (more > 0 ? QString("<br>and %1 more").arg(more) : "");
}

} // namespace

Assistant::Assistant(OpenLevel& open)
    : open_(open), symbols_(open), list_(new CompletionList([this] { acceptCompletion(); })),
      tip_(new CodeTip) {
    connect(&symbols_, &ScriptSymbols::changed, this, &Assistant::update);
}

Assistant::~Assistant() {
    delete list_;
    delete tip_;
}

void Assistant::attach(CodeView& view) {
    view.installEventFilter(this);
    view.viewport()->installEventFilter(this);
    connect(&view, &CodeView::keyUsed, this, [this, &view](QChar letter) { onTyped(view, letter); });
    connect(view.verticalScrollBar(), &QScrollBar::actionTriggered, this, &Assistant::dismiss);
}

void Assistant::complete(CodeView& view) {
    showsSignature_ = true;
    if (!view.isReadOnly())
        begin(view, Errand::Completing);
}

void Assistant::explain(CodeView& view) {
    begin(view, Errand::Explaining);
}

void Assistant::goToDefinition(CodeView& view) {
    begin(view, Errand::Finding);
}

void Assistant::begin(CodeView& view, Errand errand) {
    view_ = &view;
    errand_ = errand;
    start_.reset();
    view.setFocus();
    // An answer waits for the newest names; a list starts with the old ones.
    if (symbols_.refresh() || errand == Errand::Offering || errand == Errand::Completing)
        update();
}

void Assistant::dismiss() {
    errand_ = Errand::None;
    showsSignature_ = false;
    for (auto* popup : std::initializer_list<QWidget*>{list_, tip_})
        if (popup)
            popup->hide();
}

QRect Assistant::lineAt(std::size_t position) const {
    auto cursor = view_->textCursor();
    cursor.setPosition(static_cast<int>(position));
    return view_->cursorRect(cursor);
}

void Assistant::update() {
    if (!view_ || !list_ || !tip_ || (errand_ == Errand::None && !showsSignature_))
        return dismiss();
    const auto code = codeOf(*view_);
    const auto context = code.contextAt(positionIn(*view_));
    if (errand_ == Errand::Explaining || errand_ == Errand::Finding)
        return answer(context);
    if (context.isProse || std::exchange(start_, context.start).value_or(context.start) != context.start)
        errand_ = Errand::None;
    updateSignature(code);
    updateCompletions(context);
}

void Assistant::updateCompletions(const CodeContext& context) {
    const bool isNumber = !context.typed.empty() && QChar(context.typed[0]).isDigit();
    const bool isEarly = context.typed.size() < lettersBeforeOffering && context.path.empty();
    const bool isWanted = errand_ == Errand::Completing || (errand_ == Errand::Offering && !isEarly);
    const auto found = isWanted && !isNumber ? symbols_.index()->completions(context) : SymbolIndex::Found();
    const bool isDone = errand_ == Errand::Offering && found.size() == 1 && found[0]->name == context.typed;
    if (found.empty() || isDone)
        return list_->hide();
    list_->showAt(found, *view_->viewport(), lineAt(context.start));
    if (list_->geometry().intersects(tip_->geometry()))
        tip_->hide();
}

void Assistant::updateSignature(const Code& code) {
    const auto call = showsSignature_ ? code.callAt(positionIn(*view_)) : std::nullopt;
    showsSignature_ = call.has_value();
    const auto context = call ? code.contextAt(call->name) : CodeContext();
    auto found = call ? symbols_.index()->meanings(context, view_->file()) : SymbolIndex::Found();
    std::erase_if(found, [](const Symbol* symbol) {
        return symbol->kind != Symbol::Kind::Function && symbol->kind != Symbol::Kind::Macro;
    });
    if (found.empty())
        return tip_->hide();
    auto line = lineAt(positionIn(*view_));
    line.moveLeft(std::max(lineAt(context.start).left(), 0));
    tip_->showAt(overloadsMarkup(found, call->argument), *view_->viewport(), line);
}

void Assistant::answer(const CodeContext& context) {
    const bool isFinding = errand_ == Errand::Finding;
    dismiss();
    const auto found = symbols_.index()->meanings(context, view_->file());
    if (context.word.empty())
        return Q_EMIT open_.noted("Put the cursor on a name first.");
    if (found.empty())
        return Q_EMIT open_.noted(
            QString("The scripts that last compiled have no '%1'.").arg(toQt(context.word)));
    const auto& symbol = *found.front();
    const bool isLocal = !symbol.span.file && symbol.span.length != 0;
    const auto place = isLocal ? view_->spanAt(symbol.span.offset) : symbols_.placeOf(symbol);
    const bool hasSource = place.file && open_.files()->read(place.file);
    if (isFinding && hasSource)
        return Q_EMIT open_.sourceRequested(place);
    const auto origin = !hasSource               ? QString("Part of the engine, with no source to show")
                        : place.file.isBuiltIn() ? "Built in: " + toQt(place.file.name())
                                                 : placeOf(place, *open_.files());
    tip_->showAt(
        QString("%1<br><i style='color: %2'>%3</i>")
            .arg(overloadsMarkup(found, std::nullopt), theme().faintText.name(), origin.toHtmlEscaped()),
        *view_->viewport(), lineAt(context.start));
}

void Assistant::acceptCompletion() {
    if (!view_ || !start_)
        return;
    auto cursor = view_->textCursor();
    cursor.setPosition(static_cast<int>(*start_), QTextCursor::KeepAnchor);
    errand_ = Errand::None;
    cursor.insertText(list_->chosen());
    view_->setTextCursor(cursor);
    update();
}

bool Assistant::wantsKey(const QKeyEvent& key) const {
    const bool isListing = list_ && list_->isVisible();
    if (key.key() == Qt::Key_Escape)
        return isListing || (tip_ && tip_->isVisible());
    const std::array keys{Qt::Key_Up,     Qt::Key_Down,  Qt::Key_PageUp, Qt::Key_PageDown,
                          Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab};
    return isListing && (key.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier &&
           std::ranges::count(keys, key.key()) != 0;
}

bool Assistant::takeKey(CodeView& view, const QKeyEvent& key) {
    if (!wantsKey(key))
        return false;
    switch (key.key()) {
    case Qt::Key_Escape: dismiss(); return true;
    case Qt::Key_Up: list_->moveBy(-1); return true;
    case Qt::Key_Down: list_->moveBy(1); return true;
    case Qt::Key_PageUp: list_->moveBy(-rowsInPage); return true;
    case Qt::Key_PageDown: list_->moveBy(rowsInPage); return true;
    default: break;
    }
    // After a name that is whole already, Return starts a line.
    if (key.key() != Qt::Key_Tab && list_->chosen() == toQt(codeOf(view).contextAt(positionIn(view)).typed))
        return false;
    acceptCompletion();
    return true;
}

void Assistant::onTyped(CodeView& view, QChar letter) {
    const bool isCompleting = errand_ == Errand::Completing || errand_ == Errand::Offering;
    const bool isInName = isNameLetter(letter.toLatin1());
    if (letter == '(' || letter == ',') {
        showsSignature_ = true;
        symbols_.refresh();
    }
    view_ = &view;
    if (letter == '.' || letter == '>' || letter == ':' || (isInName && !isCompleting))
        return begin(view, Errand::Offering);
    if (!isCompleting || (!isInName && letter != '\b'))
        errand_ = Errand::None;
    update();
}

bool Assistant::eventFilter(QObject* watched, QEvent* event) {
    const auto type = event->type();
    auto* view = dynamic_cast<CodeView*>(watched);
    if (type == QEvent::FocusOut || type == QEvent::Hide || type == QEvent::MouseButtonPress)
        dismiss();
    if (type == QEvent::MouseButtonRelease && !view) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        auto& clicked = *static_cast<CodeView*>(watched->parent());
        if (mouse->button() == Qt::LeftButton && mouse->modifiers() == Qt::ControlModifier &&
            !clicked.textCursor().hasSelection())
            goToDefinition(clicked);
    }
    if (!view || (type != QEvent::ShortcutOverride && type != QEvent::KeyPress))
        return false;
    auto* key = static_cast<QKeyEvent*>(event);
    if (type == QEvent::ShortcutOverride) {
        key->setAccepted(key->isAccepted() || wantsKey(*key));
        return wantsKey(*key);
    }
    return takeKey(*view, *key);
}

} // namespace diorama::editor
