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

QString gameFolder(const Description& engine) {
    const auto folder = QSettings().value("gameFolders/" + QString::fromStdString(engine.id)).toString();
    return QFileInfo::exists(folder) ? folder : QString();
}

void setGameFolder(const Description& engine, const QString& folder) {
    QSettings().setValue("gameFolders/" + QString::fromStdString(engine.id), folder);
}

QVariant levelSetting(const OpenLevel& open, const QString& name) {
    return QSettings().value(keyOf(open, name));
}

void setLevelSetting(const OpenLevel& open, const QString& name, const QVariant& value) {
    QSettings().setValue(keyOf(open, name), value);
}

void rememberView(const OpenLevel& open, const Viewport& viewport) {
    const auto& camera = viewport.editingCamera();
    QStringList numbers;
    for (const double number :
         {camera.centre.x, camera.centre.y, camera.centre.z, camera.zoom, camera.yaw, camera.pitch})
        numbers << QString::number(number, 'g', 12);
    if (!camera.size.isEmpty()) {
        setLevelSetting(open, "camera", numbers);
        setLevelSetting(open, "orthographic", camera.projection == Projection::Orthographic);
    }
    setLevelSetting(open, "hidden", textOf(open.hidden()));
    setLevelSetting(open, "locked", textOf(open.locked()));
}

void restoreView(OpenLevel& open, Viewport& viewport) {
    const auto numbers = levelSetting(open, "camera").toStringList();
    const auto number = [&](int index) { return numbers.value(index).toDouble(); };
    if (auto camera = viewport.camera(); number(3) > 0) {
        camera.centre = {number(0), number(1), number(2)};
        camera.zoom = number(3);
        camera.yaw = number(4);
        camera.pitch = number(5);
        if (!camera.isFlat() && levelSetting(open, "orthographic").toBool())
            camera.projection = Projection::Orthographic;
        viewport.setCamera(camera);
    }
    open.setHidden(idsOf(levelSetting(open, "hidden")), true);
    open.setLocked(idsOf(levelSetting(open, "locked")), true);
}

} // namespace diorama::editor
