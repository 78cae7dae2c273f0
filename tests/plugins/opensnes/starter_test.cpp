// Plays the level that `diorama-cli new` writes, as a player would: with the pad.
#include <QTest>

#include "support/testing.h"

#include <QProcess>

#include <algorithm>

using namespace diorama::test;

namespace {

/// Objects are numbered in the map's order.
enum Id { Fox = 0, Beetle = 1, Burr = 3, SlopeGem = 7, FirstLantern = 18, LastLantern = 19 };
enum Action { Climbing = 0x2000, Dying = 0x4000 };
enum Attribute { SteepSlope = 0x20, LowerHalfSlope = 0x22, UpperHalfSlope = 0x24 };

struct State {
    int frame, x, y, action, tilestand, status;
};
using Track = std::vector<State>;

const std::string toLadder = "2,RIGHT 55,RIGHT+B 75,RIGHT";
const std::string toCliffTop = toLadder + " 125,UP 200,RIGHT";
const std::string overPit = toCliffTop + " 322,RIGHT+B 345,RIGHT";
const std::string toEnd = overPit + " 440,RIGHT+B 460,RIGHT";

State at(const Track& track, int frame) {
    return track.at(static_cast<std::size_t>(frame - 1));
}

/// The first frame with this value, or 0.
int firstFrame(const Track& track, int State::* field, int value) {
    const auto found = std::ranges::find(track, value, field);
    return found == track.end() ? 0 : found->frame;
}

/// The x of each change of direction.
QList<int> turningPoints(const Track& track) {
    QList<int> points;
    int heading = 0;
    for (std::size_t index = 1; index < track.size(); ++index) {
        const int step = track[index].x - track[index - 1].x;
        if (step * heading < 0)
            points.append(track[index - 1].x);
        heading = step != 0 ? step : heading;
    }
    return points;
}

} // namespace

class StarterTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    QString out_;
    QString err_;
    std::map<int, Track> tracks_;

    bool run(const QString& line) {
        QProcess program;
        program.start(qEnvironmentVariable("DIORAMA_BIN") + "/diorama-cli", line.split(' '));
        const bool finished = program.waitForFinished(120'000);
        out_ = program.readAllStandardOutput();
        err_ = program.readAllStandardError();
        return finished && program.exitStatus() == QProcess::NormalExit && program.exitCode() == 0;
    }

    /// `pad` holds rows of `frame,buttons` with spaces between them. Any warning is a failure.
    bool play(std::string pad, int frames) {
        std::ranges::replace(pad, ' ', '\n');
        put("pad.csv", "frame,buttons\n" + pad + "\n");
        const bool ran =
            run("run game/level.diorama --pad pad.csv --trace x,y,action,tilestand,status --frames " +
                QString::number(frames));
        if (!ran || !err_.isEmpty()) {
            qWarning().noquote() << err_;
            return false;
        }
        tracks_.clear();
        for (const auto& line : out_.split('\n', Qt::SkipEmptyParts).mid(1)) {
            const auto cells = line.split(',');
            const auto cell = [&](int column) { return cells.value(column).toInt(); };
            tracks_[cell(1)].push_back({cell(0), cell(2), cell(3), cell(4), cell(5), cell(6)});
        }
        return true;
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY2(run("new --engine opensnes game"), qPrintable(err_)); }

    void checkIsSilent() {
        QVERIFY2(run("check game/level.diorama"), qPrintable(err_));
        QCOMPARE(out_ + err_, "");
    }

    void foxWalksUpGentleSlope() {
        QVERIFY(play("2,RIGHT", 60));
        const auto& fox = tracks_[Fox];
        QVERIFY(firstFrame(fox, &State::tilestand, LowerHalfSlope) != 0);
        QVERIFY(firstFrame(fox, &State::tilestand, UpperHalfSlope) != 0);
        QCOMPARE(at(fox, 1).y - at(fox, 60).y, 16);
    }

    void foxWalksUpSteepSlopeWithoutSnagging() {
        // Each pause brings it to the slope at another fraction of a pixel.
        for (int resume = 414; resume < 420; ++resume) {
            QVERIFY(play(overPit + fmt::format(" 413, {},RIGHT", resume), 440));
            const auto& fox = tracks_[Fox];
            const Track climb(fox.begin() + 413, fox.end());
            QVERIFY(firstFrame(climb, &State::tilestand, SteepSlope) != 0);
            QVERIFY(std::ranges::is_sorted(climb, {}, &State::x));
            QCOMPARE(climb.front().y - climb.back().y, 16);
        }
    }

    void foxClimbsLadderAndComesDown() {
        QVERIFY(play(toLadder + " 125,UP 200,DOWN", 280));
        const auto& fox = tracks_[Fox];
        QCOMPARE(at(fox, 160).action, Climbing);
        QCOMPARE(at(fox, 124).y - at(fox, 199).y, 64);
        QCOMPARE(at(fox, 240).action, Climbing);
        QCOMPARE(at(fox, 280).y, at(fox, 124).y);
    }

    void gemGoesOnlyWhenTaken() {
        QVERIFY(play("1,", 60));
        QCOMPARE(tracks_[SlopeGem].back().frame, 60);
        QVERIFY(play("2,RIGHT", 60));
        QVERIFY(firstFrame(tracks_[SlopeGem], &State::action, Dying) != 0);
        QVERIFY(tracks_[SlopeGem].back().frame < 60);
    }

    void beetleAndBurrTurnAtTheirRanges() {
        QVERIFY(play("1,", 300));
        QCOMPARE(turningPoints(tracks_[Beetle]), QList({168, 120, 168}));
        QCOMPARE(turningPoints(tracks_[Burr]), QList({168, 96, 168}));
    }

    void beetleHurtsFromTheSide() {
        QVERIFY(play("2,RIGHT 80,", 120));
        const auto& fox = tracks_[Fox];
        const int hit = firstFrame(fox, &State::action, Dying);
        QVERIFY(hit != 0);
        QVERIFY(std::abs(at(fox, hit).x - at(tracks_[Beetle], hit).x) < 16);
        QCOMPARE(fox.back().x, fox.front().x);
    }

    void beetleIsStomped() {
        QVERIFY(play("2,RIGHT 42,RIGHT+B 70,RIGHT 78,", 130));
        QVERIFY(tracks_[Beetle].back().frame < 130);
        QCOMPARE(firstFrame(tracks_[Fox], &State::action, Dying), 0);
    }

    void burrHurts() {
        // Waits on the walkway, and jumps as the burr drifts over.
        QVERIFY(play(toLadder + " 125,UP 200,LEFT 225, 246,B", 290));
        const auto& fox = tracks_[Fox];
        const int hit = firstFrame(fox, &State::action, Dying);
        QVERIFY(hit >= 246);
        QVERIFY(std::abs(at(fox, hit).x - at(tracks_[Burr], hit).x) < 16);
        QVERIFY(std::abs(at(fox, hit).y - at(tracks_[Burr], hit).y) < 16);
    }

    void spikesSendFoxBackToLitLantern() {
        QVERIFY(play(toCliffTop + " 370,", 420));
        const auto& fox = tracks_[Fox];
        QVERIFY(firstFrame(fox, &State::action, Dying) != 0);
        QCOMPARE(fox.back().x, tracks_[FirstLantern].back().x);
    }

    void canBeFinishedUnhurt() {
        QVERIFY(play(toEnd, 620));
        QCOMPARE(firstFrame(tracks_[Fox], &State::action, Dying), 0);
        for (const auto lantern : {FirstLantern, LastLantern}) {
            QCOMPARE(tracks_[lantern].front().status, 0);
            QCOMPARE(tracks_[lantern].back().status, 1);
        }
    }
};

QTEST_GUILESS_MAIN(StarterTest)
#include "starter_test.moc"
