#include "editor/window/remembered.h"

#include "editor/model/qt_text.h"
#include "editor/viewport/viewport.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>

namespace diorama::editor {
namespace {

QString keyOf(const Level& level, const QString& name) {
    const auto identity = (level.files.empty() ? "" : level.files.front().path()) + '\n' + level.name;
    const auto hash = QCryptographicHash::hash(QByteArray::fromStdString(identity), QCryptographicHash::Sha1);
    return QString("levels/%1/%2").arg(hash.toHex().left(16), name);
}

QByteArray textOf(const Marks& marks, const Level& level) {
    QJsonArray folders, objects;
    for (const auto& [key, folder] : marks.folders)
        folders << QJsonArray{key, toQt(folder.name), folder.isGroup, folder.isHidden, folder.isLocked};
    for (const auto& [id, type, at, mark] : marks.record(level))
        objects << QJsonArray{QString::number(id), toQt(type),    at.x,       at.y,       at.z,
                              mark.isHidden,       mark.isLocked, mark.layer, mark.group, toQt(mark.label)};
    return QJsonDocument(
               QJsonObject{{"folders", folders}, {"objects", objects}, {"active", marks.activeLayer}})
        .toJson(QJsonDocument::Compact);
}

void readMarks(Marks& marks, const QJsonDocument& stored, const Level& level) {
    const auto text = [](const QJsonValue& value) { return value.toString().toStdString(); };
    for (const auto& entry : stored["folders"].toArray()) {
        const auto folder = entry.toArray();
        marks.folders[folder.at(0).toInt()] = {text(folder.at(1)), folder.at(2).toBool(),
                                               folder.at(3).toBool(), folder.at(4).toBool()};
    }
    std::vector<MarkedPlacement> recorded;
    for (const auto& entry : stored["objects"].toArray()) {
        const auto object = entry.toArray();
        recorded.push_back({object.at(0).toString().toULongLong(),
                            text(object.at(1)),
                            {object.at(2).toDouble(), object.at(3).toDouble(), object.at(4).toDouble()},
                            {object.at(5).toBool(), object.at(6).toBool(), object.at(7).toInt(),
                             object.at(8).toInt(), text(object.at(9))}});
    }
    marks.restore(std::move(recorded), level);
    if (const int active = stored["active"].toInt(); marks.folders.contains(active))
        marks.activeLayer = active;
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

QStringList headerFolders(const Level& level) {
    return QSettings().value(keyOf(level, "headers")).toStringList();
}

void addHeaderFolder(const Level& level, const QString& folder) {
    if (!headerFolders(level).contains(folder))
        QSettings().setValue(keyOf(level, "headers"), headerFolders(level) << folder);
}

QVariant levelSetting(const OpenLevel& open, const QString& name) {
    return QSettings().value(keyOf(open.level(), name));
}

void setLevelSetting(const OpenLevel& open, const QString& name, const QVariant& value) {
    QSettings().setValue(keyOf(open.level(), name), value);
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
}

void rememberMarks(const OpenLevel& open) {
    setLevelSetting(open, "marks", QString::fromUtf8(textOf(open.marks(), open.level())));
}

void restoreMarks(OpenLevel& open) {
    const auto stored = QJsonDocument::fromJson(levelSetting(open, "marks").toString().toUtf8());
    if (stored.isObject())
        return open.changeMarks([&](Marks& marks) { readMarks(marks, stored, open.level()); });
    // Settings from before there were layers.
    open.setHidden(idsOf(levelSetting(open, "hidden")), true);
    open.setLocked(idsOf(levelSetting(open, "locked")), true);
}

void restoreView(const OpenLevel& open, Viewport& viewport) {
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
}

} // namespace diorama::editor
