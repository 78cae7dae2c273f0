#include "editor/window/remembered.h"

#include "editor/viewport/viewport.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace diorama::editor {
namespace {

QString keyOf(const OpenLevel& open, const QString& name) {
    const auto& level = open.level();
    const auto identity = (level.files.empty() ? "" : level.files.front().path()) + '\n' + level.name;
    const auto hash = QCryptographicHash::hash(QByteArray::fromStdString(identity), QCryptographicHash::Sha1);
    return QString("levels/%1/%2").arg(hash.toHex().left(16), name);
}

QStringList textOf(const std::set<PlacementId>& ids) {
    QStringList texts;
    for (const auto id : ids)
        texts << QString::number(id);
    return texts;
}

Selection idsOf(const QVariant& texts) {
    Selection ids;
    for (const auto& text : texts.toStringList())
        ids.push_back(text.toULongLong());
    return ids;
}

} // namespace

QList<QStringList> recentLevels() {
    QList<QStringList> levels;
    for (const auto& entry : QSettings().value("recent").toStringList())
        if (const auto paths = entry.split('\n'); QFileInfo::exists(paths.front()))
            levels << paths;
    return levels;
}

QString recentTitle(const QStringList& paths) {
    return paths.front().section('/', -2).replace('&', "&&");
}

void addRecentLevel(const QStringList& paths) {
    constexpr qsizetype mostRecent = 10;
    auto entries = QSettings().value("recent").toStringList();
    entries.removeAll(paths.join('\n'));
    entries.prepend(paths.join('\n'));
    QSettings().setValue("recent", entries.mid(0, mostRecent));
}

QVariant levelSetting(const OpenLevel& open, const QString& name) {
    return QSettings().value(keyOf(open, name));
}

void setLevelSetting(const OpenLevel& open, const QString& name, const QVariant& value) {
    QSettings().setValue(keyOf(open, name), value);
}

void rememberView(const OpenLevel& open, const Viewport& viewport) {
    const auto& camera = viewport.editingCamera();
    if (!camera.size.isEmpty()) {
        setLevelSetting(open, "centre", QPointF(camera.centre.x, camera.centre.y));
        setLevelSetting(open, "zoom", camera.zoom);
    }
    setLevelSetting(open, "hidden", textOf(open.hidden()));
    setLevelSetting(open, "locked", textOf(open.locked()));
}

void restoreView(OpenLevel& open, Viewport& viewport) {
    const auto centre = levelSetting(open, "centre").toPointF();
    if (const double zoom = levelSetting(open, "zoom").toDouble(); zoom > 0)
        viewport.lookAt({centre.x(), centre.y()}, zoom);
    open.setHidden(idsOf(levelSetting(open, "hidden")), true);
    open.setLocked(idsOf(levelSetting(open, "locked")), true);
}

} // namespace diorama::editor
