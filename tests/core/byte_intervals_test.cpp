#include "core/spatial/byte_intervals.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class ByteIntervalsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatTouchesIsFoundAndWhatIsFarIsNot() {
        Dice dice(1);
        int touching = 0;
        int far = 0;
        for (int round = 0; round < 4000; ++round) {
            const auto start = static_cast<float>(dice.between(-1, 1) * dice.magnitude(-6, 12));
            const float end = round % 20 == 0 ? start : start + static_cast<float>(dice.magnitude(-6, 12));
            const ByteScale scale = ByteScale::over(start, end);
            const auto within = [&] { return std::clamp(static_cast<float>(dice.between(start, end)), start, end); };
            std::array<std::pair<float, float>, ByteIntervals::size> exact;
            ByteIntervals rounded{};
            for (unsigned lane = 0; lane < exact.size(); ++lane) {
                exact[lane] = std::minmax({within(), within()});
                rounded.low[lane] = scale(exact[lane].first);
                rounded.high[lane] = scale(exact[lane].second);
            }
            // It starts exactly at an interval's end, or anywhere at all.
            const float from = dice.chance() ? exact[0].second
                                             : static_cast<float>(start + dice.between(-1, 1) * dice.magnitude(-6, 20));
            const float to = dice.chance() ? from : from + static_cast<float>(dice.magnitude(-6, 20));
            const unsigned found = rounded.touching(scale, from, to);
            for (unsigned lane = 0; lane < exact.size(); ++lane) {
                const float gap = std::max(exact[lane].first - to, from - exact[lane].second);
                if (gap <= 0 || gap > (end - start) / 100) {
                    QCOMPARE((found >> lane & 1U) != 0, gap <= 0);
                    ++(gap <= 0 ? touching : far);
                }
            }
        }
        QVERIFY(touching > 5000 && far > 5000);
    }
};

REGISTER_SUITE(ByteIntervalsTest);

} // namespace hitscope::test

#include "byte_intervals_test.moc"
