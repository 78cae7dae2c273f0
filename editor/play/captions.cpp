#include "editor/play/captions.h"

#include "editor/model/qt_text.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace diorama::editor {

QString captionOf(const OpenLevel& open, const Identity& object) {
    return open.titleOf(object.type) + " #" + QString::number(object.id);
}

QString captionOf(const OpenLevel& open, const TimeMark& mark) {
    const auto subject = captionOf(open, mark.subject);
    const auto cause = mark.cause ? captionOf(open, *mark.cause) : QString();
    switch (mark.kind) {
    case TimeMark::Kind::Spawn: return mark.cause ? cause + " spawns " + subject : subject + " appears";
    case TimeMark::Kind::Death: return subject + " is gone";
    case TimeMark::Kind::Hit: return mark.cause ? cause + " hits " + subject : sentence(mark.text);
    case TimeMark::Kind::State: break;
    }
    return subject + (mark.text.empty() ? " leaves its state" : " enters " + toQt(mark.text));
}

QString captionOf(const OpenLevel& open, const Moment& moment, const LoggedEvent& logged) {
    const auto nameOf = [&](ObjectId id) {
        const auto& objects = moment.frame.objects;
        if (const auto live = std::ranges::find(objects, id, &LiveObject::id); live != objects.end())
            return captionOf(open, Identity{id, {}, live->type});
        // It has gone since, which left a mark.
        const auto& marks = moment.hindsight->marks;
        for (auto index = marks.countUpTo(logged.frame - 1); index < marks.size(); ++index)
            if (marks[index].subject.id == id)
                return captionOf(open, marks[index].subject);
        return '#' + QString::number(id);
    };
    const auto& event = logged.event;
    QStringList names;
    for (const auto id : {event.from, event.to})
        if (id)
            names << nameOf(*id);
    if (names.isEmpty())
        return sentence(event.text);
    return names.join(event.kind == Event::Kind::Contact ? " and " : " to ") + ": " + toQt(event.text);
}

QString clockText(double seconds, bool hasTenths) {
    const auto tenths = std::lround(seconds * 10);
    const auto whole = QString("%1:%2").arg(tenths / 600).arg(tenths / 10 % 60, 2, 10, QChar('0'));
    return hasTenths ? whole + '.' + QString::number(tenths % 10) : whole;
}

QString speedText(double speed) {
    return (speed < 1 ? "1/" + QString::number(1 / speed) : QString::number(speed)) + "×";
}

} // namespace diorama::editor
