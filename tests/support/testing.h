// What most tests need: a scratch folder, and comparisons of std::string that show both sides.
#pragma once

#include "core/base/diagnostics.h"

#include <QTemporaryDir>
#include <QTest>

namespace diorama::test {

/// An empty folder that is the working folder while this lives, so that messages have short paths.
class Scratch {
public:
    Scratch();
    ~Scratch();

private:
    QTemporaryDir folder_;
    QString formerFolder_;
};

/// Creates its folders.
FileId put(const std::string& path, std::string_view bytes);
/// "(missing)" if it is.
std::string contents(const std::string& path);
/// The names in a folder, hidden ones too, sorted and joined by spaces.
std::string listing(const std::string& folder = ".");
/// As the command line would print them, and empties `diagnostics`.
std::string takeReport(Diagnostics& diagnostics);

} // namespace diorama::test

#define COMPARE_TEXT(actual, expected)                                                                       \
    QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const auto whole = std::string().append(text);                                                       \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                      \
    } while (false)
