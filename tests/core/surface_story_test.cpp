#include "core/present/presenter.h"
#include "tests/support/grounds.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class SurfaceStoryTest : public QObject {
    Q_OBJECT

    static BodyScene boxSunkIn(const std::vector<Triangle>& ground, Dice& dice) {
        BodyScene scene{.boxes = {{"", {dice.vector(-0.7, 0.7), boxShapes[dice.below(4)], anyAttitude(dice)}}},
                        .meshes = {{"/ground.obj", std::make_shared<const Mesh>(Mesh::ofTriangles(ground))}},
                        .handleSeams = dice.chance(0.9)};
        scene.options.others.oneSided = dice.chance(0.2);
        scene.options.others.axes = dice.chance(0.1) ? AxisChoice::FourFaces : AxisChoice::Thirteen;
        return scene;
    }

private Q_SLOTS:
    void anySunkenBoxCanBeSteppedThrough() {
        Dice dice(1);
        int contactsOnNoCandidate = 0;
        for (const auto& [name, triangles] : grounds()) {
            for (int i = 0; i < 40; ++i) {
                Study study = Study::of({{.content = boxSunkIn(triangles, dice)}, {}});
                const auto& analysis = std::get<BodyAnalysis>(*study.analysis);
                for (const MeshContact& contact : analysis.traced.contacts) {
                    contactsOnNoCandidate += analysis.candidate(contact.triangle) == nullptr ? 1 : 0;
                }
                // The first step of each kind, and the last two.
                Presenter presenter;
                const std::vector<StepKey> keys = storyOf(study).keys;
                for (std::size_t step = 0; step < keys.size(); ++step) {
                    if (step == 0 || step + 2 >= keys.size() || keys[step].phase != keys[step - 1].phase) {
                        study.view.step = keys[step];
                        const Presentation shown = presenter.present(study);
                        QCOMPARE(shown.cursor, step);
                        QVERIFY(shown.story.sentence(step).ends_with('.'));
                    }
                }
            }
        }
        QVERIFY(contactsOnNoCandidate > 0);
    }
};

REGISTER_SUITE(SurfaceStoryTest);

} // namespace hitscope::test

#include "surface_story_test.moc"
