#pragma once

#include "editor/model/open_level.h"
#include "editor/panels/field_row.h"

#include <QScrollArea>

namespace diorama::editor {

/// The selection's fields, from the engine's schema, and below them those of its type.
class Inspector : public QScrollArea {
public:
    /// One field, over all of the selection.
    struct Summary {
        bool isShared = true;
        bool differs = false;
        std::optional<Span> lockedAt;
    };

    explicit Inspector(OpenLevel& open);

private:
    using Placements = std::vector<const Placement*>;

    /// Lays the form out again only if it needs other rows, so that typing is not interrupted.
    void refresh();
    void layOut();
    QString layoutKey(const Placements& placements) const;
    void addLevelSettings();
    /// Where there are many, those that nobody has set are folded away.
    void addFields(const Placements& placements, const ObjectType* type);
    void addField(const FieldSchema& schema);
    void addFlags(const FieldSchema& schema);
    void addMeshes();
    void addHeading(const QString& text);
    void addLine(const QString& name, QWidget* value);

    // In inspector_types.cpp. With no placements, they are about the inspected type.
    QString typeLayoutKey(const std::string& key, const Placements& placements) const;
    const Look& shownLook(const Placements& placements) const;
    void addType(const std::string& key, const Placements& placements);
    void addDimension(const std::string& key, const Dimension& dimension, std::size_t shape,
                      std::size_t index);
    void addAttribute(const std::string& key, const Attribute& attribute);

    QString commitField(const Selection& owners, const FieldSchema& schema, const QString& text);
    FieldRow::State fieldState(const FieldSchema& schema, const Placements& placements) const;
    Value liveField(const std::string& field) const;
    QString commitLive(const std::string& field, const QString& text);

    OpenLevel& open_;
    QString key_;
    std::map<std::string, Summary> summaries_;
    std::vector<TypeEntry> types_;
    int typesVersion_ = 0;
    bool isRefreshing_ = false;
    bool showsIdleFields_ = false;
    QVBoxLayout* form_ = nullptr;
    std::vector<std::function<void(const Placements&)>> updates_;
    std::map<QString, FieldRow*> rows_;
};

} // namespace diorama::editor
