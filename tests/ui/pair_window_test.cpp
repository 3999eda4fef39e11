#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QTableView>

namespace hitscope::test {

class PairWindowTest : public QObject {
    Q_OBJECT

    static constexpr ViewId world = ViewId::ThreeD;

    static const PosedBox& boxOf(WindowRig& rig) { return rig.bodies().boxes[0].shape; }
    // On the box, and clear of its handles.
    static QPoint gripOf(WindowRig& rig) { return rig.pixelOf(world, boxOf(rig).center) + QPoint(-40, -30); }
    static QPoint handleOf(WindowRig& rig, std::size_t index) {
        const Handle handle = rig.window.workspace().editor->handles(world, rig.canvas(world).viewport()).at(index);
        return rig.pixelOf(world,
                           handle.look.markers.empty() ? handle.look.lines.at(5).from : handle.look.markers[0].at);
    }

private Q_SLOTS:
    void aViewCoversThePixelsThatItsEdgeCutsAtAFractionalScale() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        for (const ViewId view : {ViewId::ThreeD, ViewId::TwoD}) {
            QWidget& canvas = rig.canvas(view);
            canvas.resize(301, 201);
            const auto paintedOver = [&](Qt::GlobalColor old) {
                QImage image(452, 302, QImage::Format_RGB32);
                image.setDevicePixelRatio(1.5);
                image.fill(old);
                canvas.render(&image, {}, {}, {});
                return image;
            };
            QCOMPARE(paintedOver(Qt::red), paintedOver(Qt::green));
        }
    }

    void aDragChangesTheVerdictAndUndoRestoresIt() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        const Scene before = rig.document().scene();
        const QImage pictureBefore = rig.picture(world);
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.2314");
        QVERIFY(pixelsOf(pictureBefore, Role::Contact) > 100 && pixelsOf(pictureBefore, Role::Box) > 800);

        const int backdrops = rig.backdropsDrawn();
        rig.drag(world, gripOf(rig), gripOf(rig) + QPoint(0, -140));
        VERIFY_CONTAINS(rig.text("verdict"), "Separated by");
        QCOMPARE(pixelsOf(rig.picture(world), Role::Contact), 0);
        QCOMPARE(rig.backdropsDrawn(), backdrops);
        QCOMPARE(rig.document().undoStack().count(), 1);
        QVERIFY(rig.window.isWindowModified());

        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(rig.document().scene() == before && !rig.window.isWindowModified());
        QCOMPARE(rig.picture(world), pictureBefore);
    }

    void thePanelsFollowADragThatIsStillHeld() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        const QString before = rig.text("verdict");
        const QPoint from = rig.pixelOf(world, rig.bodies().boxes[0].shape.center);
        rig.press(world, from);
        rig.moveTo(world, from + QPoint(30, -30));
        QTRY_VERIFY(rig.text("verdict") != before);
        QCOMPARE(rig.text("verdict"), toQt(rig.document().presentation().story.headline.title));
    }

    // A frame restores only the part of the backdrop that bodies cover, or covered.
    void aDragLeavesNoTrail_data() {
        QTest::addColumn<QString>("scene");
        QTest::newRow("over the grid") << "pair-01-edge-axis-wins";
        QTest::newRow("over a mesh") << "mesh-04-terrain";
    }

    void aDragLeavesNoTrail() {
        QFETCH(const QString, scene);
        WindowRig rig(galleryScene(scene.toStdString()));
        const Vec3 start = rig.bodies().boxes[0].shape.center;
        const QPoint from = rig.pixelOf(world, start);
        rig.drag(world, from, from + QPoint(170, -60));
        QVERIFY(rig.bodies().boxes[0].shape.center != start);
        const QImage patched = rig.picture(world);
        const int drawn = rig.backdropsDrawn();
        const Viewport viewport = rig.canvas(world).viewport();
        for (const Camera& camera : {viewport.orbited({9, 0}), viewport.camera()}) {
            rig.document().setCamera(world, camera);
            rig.canvas(world).repaint();
        }
        QCOMPARE(rig.backdropsDrawn(), drawn + 2);
        QCOMPARE(patched, rig.picture(world));
    }

    void escapeCancelsADrag() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        const Scene before = rig.document().scene();
        const QPoint grip = gripOf(rig);
        rig.press(world, grip);
        rig.moveTo(world, grip + QPoint(50, 0));
        QVERIFY(rig.document().scene() != before);
        rig.key(Qt::Key_Escape);
        rig.moveTo(world, grip + QPoint(60, 0));
        rig.release(world, grip + QPoint(60, 0));
        QVERIFY(rig.document().scene() == before && rig.document().undoStack().count() == 0);
    }

    void handlesMoveRotateAndResize() {
        WindowRig rig(galleryScene("pair-10-exact-touch"));
        const PosedBox start = boxOf(rig);
        rig.drag(world, handleOf(rig, 2), handleOf(rig, 2) + QPoint(15, -37), Qt::LeftButton, Qt::ControlModifier);
        const Vec3 moved = boxOf(rig).center - start.center;
        QVERIFY(moved.x() == 0 && moved.y() == 0 && moved.z() > 0.1);
        VERIFY_NEAR(std::remainder(boxOf(rig).center.z(), 0.05), 0, 1e-15);

        rig.key(Qt::Key_R);
        const double far = boxOf(rig).center.x() - boxOf(rig).halfExtents.x();
        rig.drag(world, handleOf(rig, 0), handleOf(rig, 0) + QPoint(40, 10));
        QVERIFY(boxOf(rig).halfExtents.x() > start.halfExtents.x() + 0.05);
        VERIFY_NEAR(boxOf(rig).center.x() - boxOf(rig).halfExtents.x(), far, 1e-12);

        rig.key(Qt::Key_E);
        rig.drag(world, handleOf(rig, 2), handleOf(rig, 2) + QPoint(30, 20));
        QVERIFY(boxOf(rig).rotation.angularDistance(start.rotation) > 0.05 &&
                boxOf(rig).box().axes.col(2).isApprox(Vec3::UnitZ()));
    }

    void aVertexMovesAloneAndATriangleWhole() {
        WindowRig rig(galleryScene("pair-04-triangle-axis-separates"));
        const Triangle start = rig.bodies().triangles[0].shape;
        const QPoint target = rig.pixelOf(world, start[0]) + QPoint(10, -50);
        rig.drag(world, rig.pixelOf(world, start[0]), target);
        const Triangle bent = rig.bodies().triangles[0].shape;
        QVERIFY((rig.pixelOf(world, bent[0]) - target).manhattanLength() <= 2 && bent[1] == start[1] &&
                bent[2] == start[2]);
        const Vec3 nearCorner = 0.7 * bent[1] + 0.3 * bent.centroid();
        rig.drag(world, nearCorner, nearCorner + Vec3(0, 0, 0.3));
        const Triangle moved = rig.bodies().triangles[0].shape;
        QVERIFY(moved[0].z() > bent[0].z() + 0.1 && moved.edge(0).isApprox(bent.edge(0)) &&
                moved.edge(1).isApprox(bent.edge(1)));
    }

    void anySizeAnywhereIsHandledAlike() {
        const Scratch scratch;
        std::vector<double> fractions;
        for (const auto& [size, offset] : {std::pair(1.0, 0.0), {1e-3, 0.0}, {1e4, 0.0}, {1.0, 1e6}}) {
            const auto at = [&, size = size, offset = offset](double x, double y, double z) {
                return QString("[%1,%2,%3]")
                    .arg(offset + x * size, 0, 'g', 17)
                    .arg(y * size)
                    .arg(z * size)
                    .toStdString();
            };
            WindowRig rig(scratch.write("s.json", R"({"hitscope":1,"boxes":[{"center":)" + at(0, 0, 0.4) +
                                                      R"(,"size":)" + QString("[%1,%1,%1]").arg(size).toStdString() +
                                                      R"(}],"triangles":[{"vertices":[)" + at(-2, -1, 0) + "," +
                                                      at(2, -1, 0) + "," + at(0, 2, 0) + "]}]}"));
            QVERIFY(pixelsOf(rig.picture(world), Role::Box) > 500);
            rig.drag(world, gripOf(rig), gripOf(rig) + QPoint(0, -40), Qt::LeftButton, Qt::ShiftModifier);
            fractions.push_back(boxOf(rig).center.z() / size - 0.4);
            QVERIFY(fractions.back() > 0.005 && fractions.back() < 0.06);
            VERIFY_NEAR(fractions.back(), fractions.front(), 1e-4);
        }
    }

    void stepsShowOnlyWhatIsKnownAndSurviveADrag() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        rig.key(Qt::Key_Home);
        for (int step = 1; step < 6; ++step) {
            rig.key(Qt::Key_Period);
        }
        QCOMPARE(rig.text("sentence"),
                 "Axis 6 (edge 0 × box Y) overlaps by 0.2314, less than axis 1's 0.42, so it takes the lead.");
        const QAbstractItemModel* axes = rig.find<QTableView>("Axes")->model();
        QCOMPARE(axes->index(5, 3).data(), "leads");
        QCOMPARE(axes->index(6, 2).data(), "");
        QCOMPARE(rig.find<QTableView>("Contacts")->model()->rowCount(), 0);
        rig.drag(world, gripOf(rig), gripOf(rig) + QPoint(0, 12));
        QVERIFY(rig.text("sentence").startsWith("Axis 6 ") && !rig.text("sentence").contains("0.2314"));
        rig.key(Qt::Key_Comma);
        QVERIFY(rig.text("sentence").startsWith("Axis 5 "));
        rig.showTab("pages", "Steps");
        rig.clickRow("Steps", 13);
        VERIFY_CONTAINS(rig.text("sentence"), "No axis separates");
    }

    void tablesAndViewsAreLinked() {
        WindowRig rig(galleryScene("pair-02-triangle-axis-wins"));
        rig.clickRow("Axes", 8);
        QCOMPARE(rig.document().presentation().view2d.caption, "Shadows on axis 9: edge 1 × box Y");
        QVERIFY(pixelsOf(rig.picture(world), Role::Edge) > 300);
        rig.key(Qt::Key_X);
        const auto& pair = rig.analysis().pair.value();
        VERIFY_NEAR(rig.canvas(world).viewport().forward().dot(pair.axes[8].direction), 0, 1e-9);
        rig.key(Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "1  triangle normal\t\t0.1223\twinner\n");

        rig.key(Qt::Key_0);
        const QImage unlit = rig.find<QTableView>("Contacts")->grab().toImage();
        rig.moveTo(world, rig.pixelOf(world, rig.analysis().pair.value().result.contacts[1].onBox), Qt::NoButton);
        QCOMPARE(rig.document().hovered(), (Item{ItemKind::Contact, 1}));
        QVERIFY(rig.find<QTableView>("Contacts")->grab().toImage() != unlit);
    }

    void formsEditTheScene() {
        WindowRig rig(galleryScene("pair-07-false-hit-of-four-axes"));
        rig.showTab("settings", "Options");
        rig.choose("Axes", "All 13");
        QCOMPARE(rig.text("verdict"), "Separated by 0.07118");
        rig.showTab("settings", "Properties");
        rig.type("Center2", "0,25");
        QCOMPARE(boxOf(rig).center.z(), 0.25);
        rig.type("Half extents0", "-1");
        rig.type("Half extents0", "1,284");
        QCOMPARE(boxOf(rig).halfExtents.x(), 0.5);
        rig.key(Qt::Key_Up, Qt::ShiftModifier);
        rig.key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(boxOf(rig).center.z(), 0.252);
        QCOMPARE(rig.document().undoStack().count(), 3);
    }

    void bodiesAreAddedDuplicatedAndDeleted() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        rig.key(Qt::Key_D, Qt::ControlModifier);
        rig.key(Qt::Key_T);
        QVERIFY(rig.bodies().boxes.size() == 2 && rig.bodies().triangles.size() == 2);
        for (int i = 0; i < 2; ++i) {
            rig.clickRow("Objects", 0);
            rig.key(Qt::Key_Delete);
        }
        QCOMPARE(rig.text("verdict"), "Nothing to test");
    }

    void theCameraOrbitsAndZoomsToThePointer() {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        const Camera start = rig.canvas(world).viewport().camera();
        rig.drag(world, QPoint(20, 20), QPoint(70, 20));
        QCOMPARE(rig.canvas(world).viewport().camera().yaw, start.yaw - 20);
        const Vec3 vertex = rig.bodies().triangles[0].shape[0];
        const QPoint pixel = rig.pixelOf(world, vertex);
        rig.wheel(world, pixel, 360);
        QVERIFY(rig.canvas(world).viewport().camera().span < 0.6 * start.span &&
                (rig.pixelOf(world, vertex) - pixel).manhattanLength() <= 2);
        QCOMPARE(rig.document().undoStack().count(), 0);
    }
};

REGISTER_SUITE(PairWindowTest);

} // namespace hitscope::test

#include "pair_window_test.moc"
