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
        QCOMPARE(pasted.leftOver, std::vector<double>());
    }

    void enginesLogsNeedNoChoice_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("Unity")
            << "[09:15:02] Center: (1.00, -2.00, 3.00), Extents: (0.50, 0.25, 2.00) rotation (0.5, -0.5, 0.5, 0.5)\n"
               "UnityEngine.Debug:Log (object)\nTriCrate2:OnCollisionStay (UnityEngine.Collision) (at Assets/Level "
               "2/TriCrate2.cs:118)\n\n"
               "(Filename: Assets/TriCrate2.cs Line: 118)\n[09:15:02] (0.00, 0.00, 0.00) (4.00, 0.00, 0.00) (0.00, "
               "5.00, 1.50)\nUnityEngine.Debug:Log (object)";
        QTest::newRow("Unreal")
            << "[2025.11.30-08.01.59:004][ 12]LogTriangles: Display: Loc=X=1.0 Y=-2.0 Z=3.0 Extent=X=0.5 Y=0.25 Z=2.0 "
               "X=0.5 Y=-0.5 Z=0.5 W=0.5\n"
               "[2025.11.30-08.01.59:004][ 12]LogTriangles: Display: A=X=0 Y=0 Z=0 B=X=4 Y=0 Z=0 C=X=0 Y=5 Z=1.5\n"
               "[2025.11.30-08.01.59:005][ 12]LogOutputDevice: Error: [Callstack] 0x00007ff6 Game.exe!ACrate::Tick() "
               "[Crate.cpp:77]";
        QTest::newRow("Godot's print")
            << "[X: (0, 0, 1), Y: (-1, 0, 0), Z: (0, -1, 0), O: (1, -2, 3)]\nsize (1, 0.5, 4)\n"
               "[(0, 0, 0), (4, 0, 0), (0, 5, 1.5)]\n   At: res://crate_2.gd:31:_physics_process()\n   [0] "
               "_physics_process (res://crate.gd:31)";
        QTest::newRow("Godot's scene")
            << "transform = Transform3D(0, -1, 0, 0, 0, -1, 1, 0, 0, 1, -2, 3)\nsize = Vector3(1, 0.5, 4)\n"
               "data = PackedVector3Array(0, 0, 0, 4, 0, 0, 0, 5, 1.5)";
        QTest::newRow("Bullet in gdb")
            << "#0  0x00005555 in btFoo::process (this=0x7ffe, partId=0, triangleIndex=39) at btFoo.cpp:91\n(gdb) p "
               "*tri@3\n"
               "$3 = {{m_floats = {0, 0, 0, 0}}, {m_floats = {4, 0, 0, 0}}, {m_floats = {0, 5, 1.5, 0}}}\n(gdb) p xf\n"
               "$4 = {m_basis = {m_el = {{m_floats = {0, -1, 0, 0}}, {m_floats = {0, 0, -1, 0}}, {m_floats = {1, 0, 0, "
               "0}}}}, "
               "m_origin = {m_floats = {1, -2, 3, 0}}}\n(gdb) p halfExtents\n$5 = {m_floats = {0.5, 0.25, 2, 0}}";
        QTest::newRow("a watch window")
            << "\tName\tValue\tType\n-\t\tcenter\t{x=1.0 y=-2.0 z=3.0 "
               "}\tVec3\n\t\tx\t1.0\tfloat\n\t\ty\t-2.0\tfloat\n\t\tz\t3.0\tfloat\n"
               "+\t\thalf\t{x=0.5 y=0.25 z=2.0 }\tVec3\n+\t\tq\t{x=0.5 y=-0.5 z=0.5 w=0.5 }\tmath::Quat<float,4>\n"
               "-\t\tverts\t0x00f6c8 {{x=0.0 y=0.0 z=0.0 }, {x=4.0 y=0.0 z=0.0 }, {...}}\tVec3[3]\n+\t\t[0]\t{x=0.0 "
               "y=0.0 z=0.0 }\tVec3\n"
               "+\t\t[1]\t{x=4.0 y=0.0 z=0.0 }\tVec3\n+\t\t[2]\t{x=0.0 y=5.0 z=1.5 }\tVec3";
    }

    void enginesLogsNeedNoChoice() {
        QFETCH(const QString, text);
        for (const QString& variant :
             {text, text.toUpper(), text.toLower(), QChar(0xFEFF) + QString(text).replace("\n", "\r\n\r\n"),
              QString(text).replace('\t', "    ")}) {
            const PastedPair pasted = readPaste(variant.toStdString());
            QCOMPARE(pasted.error, "");
            QCOMPARE(pasted.leftOver, std::vector<double>());
            const ReportedPair& pair = pasted.pair.value();
            QVERIFY(pasted.settled() && pasted.form.certainty == Certainty::Stated &&
                    pasted.matrix.certainty != Certainty::Assumed);
            QVERIFY(pair.box.center == Vec3(1, -2, 3) && pair.box.halfExtents == Vec3(0.5, 0.25, 2));
            QVERIFY(pair.box.box().axes.isApprox(rotationOf({0.5, 0.5, -0.5, 0.5})));
            QVERIFY(pair.triangle == (Triangle{{Vec3(0, 0, 0), Vec3(4, 0, 0), Vec3(0, 5, 1.5)}}));
        }
    }

    // In Unreal, X is forward, Y right and Z up. Pitch lifts the nose, yaw turns it right, and roll dips the right
    // side.
    void aRotatorTurnsAsUnrealDoes() {
        const auto axes = [](const std::string& rotator) {
            return readPaste("Location: X=0 Y=0 Z=0 Extent: X=1 Y=1 Z=1 Rotation: " + rotator +
                             " tri 0 0 0 1 0 0 0 1 0")
                .pair.value()
                .box.box()
                .axes;
        };
        QVERIFY(axes("P=90.0 Y=0.0 R=0.0").col(0).isApprox(Vec3::UnitZ()));
        QVERIFY(axes("P=0.0 Y=0.0 R=90.0").col(1).isApprox(-Vec3::UnitZ()));
        QVERIFY(axes("LogTemp: Roll=-45 Pitch=30 Yaw=90").isApprox(axes("P=30 Y=90 R=-45")));
        QVERIFY(axes("(Pitch=30.0,Yaw=90.0,Roll=-45.0)").col(0).isApprox(Vec3(0, std::sqrt(0.75), 0.5)));
    }

    void valuesAreNotTakenForNoise() {
        const std::string rest = "\nhalf (1 1 1) tri (0 0 0) (0 0 4) (4 0 0)";
        for (const std::string line : {"[12] Player.cpp:40 pos (10.5, 2, 3)", "#2 pos (10.5, 2, 3)",
                                       "pos (10.5, 2, 3) (at Assets/Foo.cs:12)", "box.c(10.5, 2, 3)"}) {
            QVERIFY2(readPaste(line + rest).pair.value().box.center == Vec3(10.5, 2, 3), line.c_str());
        }
    }

    void anAabbStartsAtItsCorner() {
        for (const std::string box :
             {"[P: (1, 2, 3), S: (2, 4, 6)]", "aabb position: (1, 2, 3) size: (2, 4, 6)", "min 1 2 3 size 2 4 6"}) {
            const PosedBox read = readPaste(box + " tri (0 0 0) (0 0 4) (4 0 0)").pair.value().box;
            QVERIFY2(read.center == Vec3(2, 4, 6) && read.halfExtents == Vec3(1, 2, 3), box.c_str());
        }
    }

    void whatIsOpenGetsNoVerdictUntilItIsChosen() {
        const std::string pair = "[frame 9] body 7 pos 1 2 3 half 1 1 1 tri 71: (0 0 0) (0 0 4) (4 0 0) ";
        QVERIFY(readPaste(pair).settled() && !readPaste(pair + "quat 0 0.6 0 0.8").settled());
        QVERIFY(readPaste(pair + "quat 0 0.6 0 0.8", {.quaternion = QuaternionOrder::Wxyz}).settled());
        QCOMPARE(readPaste(pair + "(7 8 9)").leftOver, (std::vector<double>{7, 8, 9}));
        QVERIFY(!readPaste(pair + "(7 8 9)").settled() &&
                readPaste(pair + "(7 8 9)", {.leftOut = {7, 8, 9}}).settled());
        QVERIFY(!readPaste(pair + "(7 8 5)", {.leftOut = {7, 8, 9}}).settled());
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
              {"+\t\ttri\t0x00f6 {{x=0 y=0 z=0 }, {...}}\tVec3[3]", "line 1 the debugger has left numbers out"},
              {"m_implicitShapeDimensions = {0.46, 0.46, 0.46}", "lacks the margin"},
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
