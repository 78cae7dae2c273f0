#include "editor/window/recovery.h"

#include "core/base/readers.h"
#include "core/base/write_record.h"
#include "editor/model/qt_text.h"

#include <QDataStream>
#include <QDir>
#include <QSaveFile>
#include <QSettings>
#include <QUuid>

#include <utility>

namespace diorama::editor {
namespace {

constexpr quint32 copyVersion = 1;
constexpr auto streamVersion = QDataStream::Qt_6_0;

QDir recoveryFolder() {
    QDir folder(QFileInfo(QSettings().fileName()).absolutePath() + "/recovery");
    folder.mkpath(".");
    return folder;
}

QStringList listOf(const std::vector<std::string>& texts) {
    QStringList list;
    for (const auto& text : texts)
        list << toQt(text);
    return list;
}

std::vector<std::string> textsOf(const QStringList& list) {
    std::vector<std::string> texts;
    for (const auto& text : list)
        texts.push_back(text.toStdString());
    return texts;
}

bool writeCopy(const AbandonedWork& work) {
    QSaveFile file(work.path);
    if (!file.open(QIODevice::WriteOnly))
        return false;
    const auto& request = work.request;
    QDataStream out(&file);
    out.setVersion(streamVersion);
    out << copyVersion << work.levelName << work.time << listOf(request.paths) << listOf(request.includePaths)
        << listOf(request.defines) << toQt(request.engine) << toQt(request.root) << toQt(request.map)
        << work.files;
    return file.commit();
}

std::optional<AbandonedWork> readCopy(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    QDataStream in(&file);
    in.setVersion(streamVersion);
    quint32 version = 0;
    if (in >> version; version != copyVersion)
        return std::nullopt;
    AbandonedWork work{path};
    QStringList paths, includePaths, defines;
    QString engine, root, map;
    in >> work.levelName >> work.time >> paths >> includePaths >> defines >> engine >> root >> map >>
        work.files;
    work.request = {textsOf(paths),   engine.toStdString(), textsOf(includePaths),
                    textsOf(defines), root.toStdString(),   map.toStdString()};
    return in.status() == QDataStream::Ok ? std::optional(std::move(work)) : std::nullopt;
}

bool isOnDisk(const AbandonedWork& work) {
    return std::ranges::all_of(work.files.keys(), [&](const QString& path) {
        const auto bytes = DiskReader().read(FileId(path.toStdString()));
        return bytes && QByteArrayView(*bytes) == work.files[path];
    });
}

} // namespace

Recovery::Recovery(OpenLevel& open, OpenRequest request)
    : open_(open), request_(std::move(request)),
      path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".unsaved")),
      lock_(path_ + ".lock") {
    for (auto* paths : {&request_.paths, &request_.includePaths})
        for (auto& path : *paths)
            path = FileId(path).path();
    request_.root = open.workspace().project().root;
    lock_.tryLock();
    writer_.setMaxThreadCount(1);
    due_.setSingleShot(true);
    due_.setInterval(500);
    connect(&due_, &QTimer::timeout, this, &Recovery::write);
    connect(&open, &OpenLevel::saved, this, &Recovery::write);
    connect(&open, &OpenLevel::filesChanged, this, [this] {
        if (!due_.isActive())
            due_.start();
    });
}

Recovery::~Recovery() {
    writer_.waitForDone();
    QFile::remove(path_);
}

void Recovery::writeNow() {
    write();
    writer_.waitForDone();
}

void Recovery::write() {
    const auto& documents = open_.workspace().documents();
    AbandonedWork work{path_, toQt(open_.level().name), QDateTime::currentDateTime(), request_};
    work.request.map = open_.level().map;
    std::map<FileId, Bytes> unsaved;
    for (const auto file : documents.unsaved()) {
        auto edited = documents.editedMembers(file);
        if (edited.empty())
            edited.push_back(file);
        for (const auto each : edited)
            if (auto bytes = documents.read(each))
                unsaved[each] = std::move(bytes);
    }
    // On a slow disk, only the newest of those that wait is worth writing.
    writer_.clear();
    writer_.start([this, work, unsaved]() mutable {
        for (const auto& [file, bytes] : unsaved)
            work.files[toQt(file.path())] = QByteArray::fromRawData(bytes->data(), std::ssize(*bytes));
        if (work.files.isEmpty())
            QFile::remove(work.path);
        else if (!writeCopy(work) && !std::exchange(hasFailed_, true))
            QMetaObject::invokeMethod(this, [this] {
                Q_EMIT open_.noted(
                    "No recovery copy can be written to " + QFileInfo(path_).path() + ". Save often.", true);
            });
    });
}

std::vector<AbandonedWork> abandonedWork() {
    Diagnostics unheard;
    finishInterruptedWrites(unheard);
    auto folder = recoveryFolder();
    QStringList copies;
    for (const auto& name : folder.entryList({"*.unsaved*"}, QDir::Files, QDir::Time))
        copies << name.section('.', 0, 1);
    copies.removeDuplicates();
    std::vector<AbandonedWork> all;
    for (const auto& name : copies) {
        QLockFile lock(folder.filePath(name + ".lock"));
        // However old a lock is, it holds while its editor runs.
        lock.setStaleLockTime(0);
        if (!lock.tryLock())
            continue;
        // QSaveFile's, half written.
        for (const auto& partial : folder.entryList({name + ".??????"}, QDir::Files))
            folder.remove(partial);
        if (auto work = readCopy(folder.filePath(name)); work && isOnDisk(*work))
            folder.remove(name);
        else if (work)
            all.push_back(std::move(*work));
    }
    return all;
}

QStringList changedSince(const AbandonedWork& work) {
    QStringList names;
    for (const auto& path : work.files.keys())
        if (const QFileInfo file(path.section("!/", 0, 0)); file.lastModified() > work.time)
            names << file.fileName();
    names.removeDuplicates();
    return names;
}

bool recover(OpenLevel& open, const AbandonedWork& work) {
    Patches patches;
    for (auto entry = work.files.begin(); entry != work.files.end(); ++entry) {
        const FileId file(entry.key().toStdString());
        const auto bytes = std::make_shared<const std::string>(entry.value().toStdString());
        if (auto patch = difference(file, open.files()->read(file), bytes))
            patches.push_back(std::move(*patch));
    }
    return open.apply("Recover unsaved work", patches);
}

} // namespace diorama::editor
