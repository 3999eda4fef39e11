#include "core/io/text/pair_text.h"
#include "core/io/text/paste.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class PasteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWhatProgrammersCopy_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("assumes");
        const auto row = [](const char* name, const char* text, bool assumes) {
            QTest::newRow(name) << text << assumes;
        };
        row("gdb",
            "$1 = {center = {x = 1, y = -2, z = 3}, half = {x = 0.5, y = 0.25, z = 2}, rot = {x = 0.5, y = -0.5, z = "
            "0.5, w = 0.5}}\n"
            "$2 = (Tri *) 0x7ffd1000 {v = {{x = 0, y = 0, z = 0}, {x = 4, y = 0, z = 0}, {x = 0, y = 5, z = 1.5}}}",
            false);
        row("source",
            "Vec3 boxCenter(1.0f, -2.0f, 3.0f); // frame 12\nconst float halfExtents[3] = {.5f, 0.25F, 2.f};\nauto "
            "quaternion_wxyz = Quat(0.5, 0.5, -0.5, 0.5);\n"
            "Vec3 v0(0, 0, 0), v1(4, 0, 0), v2(0, 5, 1.5e0);",
            false);
        row("log",
            "12:00:01 frame 77: tri (0,0,0) (4,0,0) (0,5,1.5) min=(0.5,-2.25,1) max=(1.5,-1.75,5) q=(w=0.5 x=0.5 "
            "y=-0.5 z=0.5)",
            false);
        row("lldb with padding",
            "m_origin = {m_floats = ([0] = 1, [1] = -2, [2] = 3, [3] = 0)} size = {1, 0.5, 4, 0} rotation_xyzw = {0.5, "
            "-0.5, 0.5, 0.5}\n"
            "m_vertices1 = {{0, 0, 0, 0}, {4, 0, 0, 0}, {0, 5, 1.5, 0}}",
            false);
        row("indexes",
            "triangle 17: (0,0,0) (4,0,0) (0,5,1.5) center=(1,- 2,3) half=(0.5,0.25,2) rot={w=0.5,z=0.5,y=-0.5,x=0.5} "
            "axis=3 tri=1234",
            false);
        row("members named v",
            "b = {center = {v = {1, -2, 3}}, half = {v = {0.5, 0.25, 2}}, wxyz = {v = {0.5, 0.5, -0.5, 0.5}}} tri = "
            "{normal = {0, 0, 1}, a = {0, 0, 0}, b = {4, 0, 0}, c = {0, 5, 1.5}}",
            false);
        row("lists", "[1, -2, 3], [0.5, 0.25, 2], [0.5, 0.5, -0.5, 0.5], [[0, 0, 0], [4, 0, 0], [0, 5, 1.5]]", true);
        row("pose first",
            "Vec3(1, -2, 3) Quat(0.5, 0.5, -0.5, 0.5) Vec3(0.5, 0.25, 2) Vec3(0, 0, 0) Vec3(4, 0, 0) Vec3(0, 5, 1.5)",
            true);
        row("hex floats",
            "0x1p+0 -0x1p+1 0x1.8p+1\r\n0x1p-1 0x1p-2 0x1p1\r\n0 -1 0\r\n0 0 -1\r\n1 0 0\r\n0 0 0 4 0 0 0 5 0x1.8p0",
            true);
        row("ODE's padded matrix",
            "pos = {1, −2, 3, 0}, R = {0, -1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0}, sides = {1, 0.5, 4}, a = {0, 0, 0}, b = "
            "{4, 0, 0}, c = {0, 5, 1.5}",
            true);
    }

    void readsWhatProgrammersCopy() {
        QFETCH(const QString, text);
        QFETCH(const bool, assumes);
        const PastedPair pasted = readPaste(text.toStdString());
        QCOMPARE(pasted.error, "");
        const ReportedPair& pair = pasted.pair.value();
        QVERIFY(pair.box.center == Vec3(1, -2, 3) && pair.box.halfExtents == Vec3(0.5, 0.25, 2));
        QVERIFY(pair.box.box().axes.isApprox(rotationOf({0.5, 0.5, -0.5, 0.5})));
        QVERIFY(pair.triangle == (Triangle{{Vec3(0, 0, 0), Vec3(4, 0, 0), Vec3(0, 5, 1.5)}}));
        const std::array certainties{pasted.form.certainty, pasted.quaternion.certainty, pasted.matrix.certainty,
                                     pasted.order.certainty};
        QCOMPARE(std::ranges::count(certainties, Certainty::Assumed) > 0, assumes);
    }

    void eachSwitchChangesTheReading() {
        const std::string text = "1 2 3  5 6 7  0.1 0.2 0.3 0.4  1 1 1  2 2 2  3 3 4";
        QVERIFY(readPaste(text, {.form = BoxForm::MinAndMax}).pair.value().box.center == Vec3(3, 4, 5));
        QVERIFY(readPaste(text, {.form = BoxForm::CenterAndSize}).pair.value().box.halfExtents == Vec3(2.5, 3, 3.5));
        QCOMPARE(readPaste(text, {.quaternion = QuaternionOrder::Xyzw}).pair.value().box.rotation.w(), 0.4);
        QVERIFY(readPaste(text, {.order = ShapeOrder::TriangleFirst}).pair.value().triangle[0] == Vec3(1, 2, 3));
        const std::string matrix = "0 0 0 1 1 1  0 -1 0 1 0 0 0 0 1  1 1 1 2 2 2 3 3 4";
        QVERIFY(readPaste(matrix).pair.value().box.box().axes.col(0).isApprox(Vec3::UnitY()));
        QVERIFY(readPaste(matrix, {.matrix = MatrixLayout::AxesInRows})
                    .pair.value()
                    .box.box()
                    .axes.col(0)
                    .isApprox(-Vec3::UnitY()));
    }

    void anAnswerComesAlong() {
        const PastedPair pasted =
            readPaste("center=(0,0,0.45) half(0.5f) v0=(-5,-5,0) v1=(5,-5,0) v2=(0,5,0) normal=(0,0,-1) depth=0.05");
        QVERIFY(pasted.pair.value().box.halfExtents == Vec3::Constant(0.5) &&
                pasted.pair->answer == (Answer{true, Vec3(0, 0, -1), 0.05}));
    }

    void aFloatLiteralIsTheFloat() {
        QCOMPARE(readPaste("0.1f 0.1 0 1 1 1 0 0 0 1 0 0 0 1 0").pair.value().box.center.x(), double{0.1F});
    }

    void whatCannotBeReadSaysWhy() {
        for (const auto& [text, cause] :
             {std::pair("", "0 were found"),
              {"1 2 3 4 5 6 7", "7 were found"},
              {"center = {nan, 0, 0}", "NaN"},
              {"q = AngleAxis(0.7f, Vec3(0, 0, 1))", "angles"},
              {"half = vec3(1, 1, 1) * 0.5f", "arithmetic"},
              {"contact pos=(9,9,9) box center=(0,0,0)", "two vectors"},
              {R"({"box":{"center":[0,0,0],"size":[1,1,1]},"triangle":[[0,0,0],[1,0,0],[0,1,0]],"answer":{"hit":1}})",
               "answer.hit"},
              {"0 0 0 -1 1 1 0 0 0 1 0 0 0 1 0", "negative size"},
              {"0 0 0 1 1 1 1 2 3 4 5 6 7 8 9 0 0 0 1 0 0 0 1 0", "not a rotation"}}) {
            QVERIFY(!readPaste(text).pair);
            VERIFY_CONTAINS(readPaste(text).error.c_str(), cause);
        }
    }

    void aCopiedPairPastesBackExactly() {
        Dice dice(1);
        const ReportedPair pair{dice.box(), dice.triangle(2), Answer{true, dice.direction(), 0.3}};
        const ReportedPair pasted = readPaste(pairAsJson(pair)).pair.value();
        QVERIFY(pasted.box == pair.box && pasted.triangle == pair.triangle && pasted.answer == pair.answer);
    }
};

REGISTER_SUITE(PasteTest);

} // namespace hitscope::test

#include "paste_test.moc"
