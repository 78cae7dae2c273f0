#include "support/testing.h"

#include "core/base/readers.h"

#include <QDir>

namespace diorama::test {

Scratch::Scratch() : formerFolder_(QDir::currentPath()) {
    if (!folder_.isValid() || !QDir::setCurrent(folder_.path()))
        qFatal("cannot make a scratch folder");
}

Scratch::~Scratch() {
    QDir::setCurrent(formerFolder_);
}

FileId put(const std::string& path, std::string_view bytes) {
    QFile file(QString::fromStdString(path));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        qFatal("cannot write %s", path.c_str());
    return FileId(path);
}

std::string contents(const std::string& path) {
    if (const FileId builtIn(path); builtIn.isBuiltIn())
        return *DiskReader().read(builtIn);
    // Not through our own reader, which decodes UTF-16.
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "(missing)";
}

std::string listing(const std::string& folder) {
    const auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    return QDir(QString::fromStdString(folder)).entryList(everything, QDir::Name).join(' ').toStdString();
}

std::string takeReport(Diagnostics& diagnostics) {
    return describe(std::exchange(diagnostics, {}), DiskReader());
}

} // namespace diorama::test
