#include "editor/window/retarget_views.h"

#include "core/base/numbers.h"
#include "core/level/values.h"
#include "editor/look/picker.h"
#include "editor/look/theme.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QRegularExpressionValidator>

#include <algorithm>

namespace diorama::editor {
namespace {

enum Column : std::uint8_t { From, Count, To, Fields };

constexpr auto leftOut = "Left out";

QDoubleSpinBox* makeNumberField(const char* name, double lowest, double highest, int decimals,
                                const char* tip) {
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setDecimals(decimals);
    field->setRange(lowest, highest);
    field->setToolTip(tip);
    return field;
}

} // namespace

TypeRulesView::TypeRulesView(const retarget::Source& source, retarget::TypeMap& map,
                             std::function<void()> onChange)
    : source_(source), map_(map), onChange_(std::move(onChange)) {
    setObjectName("type rules");
    setHeaderLabels({"Type", "Count", "Becomes", "With fields"});
    headerItem()->setToolTip(To, "Click a row, or press Enter, to choose");
    headerItem()->setToolTip(Fields, "NAME=VALUE; NAME=VALUE, set on each new object");
    setRootIsDecorated(false);
    setEditTriggers(NoEditTriggers);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setStretchLastSection(false);
    for (const int column : {Count, Fields})
        header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemClicked, this, &TypeRulesView::editCell);
    connect(this, &QTreeWidget::itemActivated, this, &TypeRulesView::editCell);
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* row, int column) {
        if (column != Fields)
            return;
        ruleOf(row).fields = row->text(Fields).toStdString();
        onChange_();
    });
}

void TypeRulesView::showRules(std::vector<retarget::KnownType> targetTypes) {
    targetTypes_ = std::move(targetTypes);
    clear();
    for (const auto& type : source_.types) {
        if (type.count == 0 || !map_.find(type.key))
            continue;
        auto* row = new QTreeWidgetItem(
            {toQt(type.title), QString::number(type.count), "", toQt(map_.find(type.key)->fields)});
        row->setData(From, Qt::UserRole, toQt(type.key));
        row->setToolTip(From, plainTip(toQt(type.key)));
        row->setForeground(Count, theme().faintText);
        row->setTextAlignment(Count, Qt::AlignCenter);
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        showRule(row);
        addTopLevelItem(row);
    }
}

retarget::TypeRule& TypeRulesView::ruleOf(const QTreeWidgetItem* row) {
    return *std::ranges::find_if(map_.rules, [key = row->data(From, Qt::UserRole).toString()](
                                                 const auto& rule) { return toQt(rule.from) == key; });
}

void TypeRulesView::showRule(QTreeWidgetItem* row) {
    const auto& key = ruleOf(row).to;
    const auto* type = retarget::findType(targetTypes_, key);
    row->setText(To, (key.empty() ? QString(leftOut) : toQt(type ? type->title : key)) + " ▾");
    row->setToolTip(To, key.empty() ? "" : plainTip(toQt(key)));
    row->setForeground(To, key.empty() ? theme().warning : theme().text);
}

void TypeRulesView::editCell(QTreeWidgetItem* row, int column) {
    if (column == Fields)
        editItem(row, Fields);
    else if (!QApplication::activePopupWidget())
        pickType(row);
}

void TypeRulesView::pickType(QTreeWidgetItem* row) {
    const auto choose = [this, row](std::string key) {
        return [this, row, key = std::move(key)] {
            auto& rule = ruleOf(row);
            const bool hasUsualNote = rule.note == retarget::noteFor(rule, source_, targetTypes_);
            rule.to = key;
            if (hasUsualNote)
                rule.note = retarget::noteFor(rule, source_, targetTypes_);
            showRule(row);
            onChange_();
        };
    };
    std::vector<Pick> picks{{leftOut, "", {}, choose("")}};
    for (const auto& type : targetTypes_)
        picks.push_back(
            {toQt(type.title), type.title == type.key ? "" : toQt(type.key), {}, choose(type.key)});
    const auto cell = visualRect(indexFromItem(row, To));
    showPicker(this, viewport()->mapToGlobal(QPoint(cell.center().x(), cell.bottom())),
               row->text(From) + " becomes", std::move(picks));
}

ConversionRow::ConversionRow(retarget::TypeMap& map, const std::function<void()>& onChange)
    : map_(map), scale_(makeNumberField("scale", retarget::smallestScale, retarget::largestScale, 4,
                                        "The other engine's units in one of this level's")),
      viewLabel_(makeLabel("View")), view_(new QComboBox),
      turn_(makeNumberField("turn", -360, 360, 1, "Anticlockwise, seen from above")) {
    view_->setObjectName("view");
    view_->addItems({"From the side", "From above"});
    scale_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    turn_->setSuffix("°");
    turn_->setSingleStep(90);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(scale_);
    for (const auto& [label, field] : std::initializer_list<std::pair<QLabel*, QWidget*>>{
             {viewLabel_, view_}, {makeLabel("Turn"), turn_}}) {
        label->setIndent(12);
        row->addWidget(label);
        row->addWidget(field);
    }
    row->addSpacing(12);
    row->addWidget(makeLabel("Offset"));
    for (int axis = 0; axis < 3; ++axis) {
        auto* field = offset_[axis] = new QLineEdit;
        field->setObjectName("offset " + toQt(axisFields[axis]));
        field->setPlaceholderText(toQt(axisFields[axis]) + ": auto");
        field->setToolTip("In the other engine's units. Leave it blank to have it worked out");
        field->setValidator(
            new QRegularExpressionValidator(QRegularExpression(R"(-?\d{0,7}(\.\d*)?)"), field));
        field->setFixedWidth(80);
        row->addWidget(field);
        connect(field, &QLineEdit::textEdited, this, [=, this](const QString& text) {
            map_.offset[axis] = parseReal(text.toStdString());
            onChange();
        });
    }
    row->addStretch();
    connect(scale_, &QDoubleSpinBox::valueChanged, this, [=, this](double scale) {
        map_.scale = scale;
        onChange();
    });
    connect(turn_, &QDoubleSpinBox::valueChanged, this, [=, this](double turn) {
        map_.turn = turn;
        onChange();
    });
    connect(view_, &QComboBox::activated, this, [=, this](int index) {
        map_.view = static_cast<retarget::View>(index);
        onChange();
    });
}

void ConversionRow::showSettings(int targetDimensions) {
    // A field would hand back its own rounding of the value.
    const QSignalBlocker quietScale(scale_);
    const QSignalBlocker quietTurn(turn_);
    scale_->setValue(map_.scale.value_or(1));
    turn_->setValue(map_.turn);
    view_->setCurrentIndex(static_cast<int>(map_.view.value_or(retarget::View::Side)));
    view_->setVisible(map_.view.has_value());
    viewLabel_->setVisible(map_.view.has_value());
    for (int axis = 0; axis < 3; ++axis) {
        offset_[axis]->setText(map_.offset[axis] ? toQt(typedText(*map_.offset[axis])) : "");
        offset_[axis]->setVisible(axis < targetDimensions);
    }
}

LossesView::LossesView() {
    setObjectName("losses");
    setHeaderLabels({"What will not carry over", "Objects"});
    setSelectionMode(NoSelection);
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
}

void LossesView::showReport(const retarget::Report& report) {
    clear();
    auto bold = font();
    bold.setWeight(QFont::DemiBold);
    for (const auto& [topic, findings] : report.topics()) {
        if (topic == retarget::Topic::Carried)
            continue;
        auto* heading = new QTreeWidgetItem(this, {toQt(retarget::headingOf(topic))});
        heading->setFont(0, bold);
        for (const auto& [text, objects] : findings) {
            // A field keeps its own spelling.
            const auto words = topic == retarget::Topic::Fields
                                   ? toQt(text)
                                   : toQt(text).left(1).toUpper() + toQt(text).mid(1);
            auto* row =
                new QTreeWidgetItem(heading, {words, objects.empty() ? "" : QString::number(objects.size())});
            row->setToolTip(0, plainTip(words));
            row->setToolTip(1, toQt(retarget::objectsText(objects, retarget::Detail::Brief)));
            row->setForeground(1, theme().faintText);
            row->setTextAlignment(1, Qt::AlignCenter);
        }
    }
    expandAll();
}

} // namespace diorama::editor
