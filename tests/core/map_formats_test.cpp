#include "core/io/maps/map_reader.h"
#include "core/io/maps/udmf.h"
#include "core/io/maps/wad.h"
#include "core/map/probe.h"
#include "core/map/thing_types.h"
#include "tests/support/dice.h"
#include "tests/support/map_builder.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class MapFormatsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static Lumps stairsAs(const std::string& name, MapFormat format) {
        Map map = stairsMap();
        map.name = name;
        return lumpsOf(map, format);
    }

    static QStringList namesIn(const std::vector<MapFile::Entry>& entries) {
        QStringList names;
        for (const MapFile::Entry& entry : entries) {
            names.append(QString::fromStdString(entry.map ? entry.name : entry.error));
        }
        return names;
    }

private Q_SLOTS:
    void everyFormatGivesTheSameAnswers() {
        Map map = cityMap(6);
        for (std::size_t id = 0; id < map.linedefs.size(); ++id) {
            map.linedefs[id].blocks = {id % 11 == 0, id % 7 == 0, false, id % 5 == 0};
        }
        map.things[3].appears = {0b00011, Appearance::AllModes};
        map.things[4].appears = {0b11111, Appearance::Cooperative};
        std::vector<std::string> paths;
        for (const MapFormat format : {MapFormat::Doom, MapFormat::Hexen, MapFormat::Udmf}) {
            const std::string wad = wadOf(lumpsOf(map, format));
            paths.push_back(scratch_.write(std::to_string(paths.size()) + ".wad", wad));
            QCOMPARE(readMapFile(paths.back())->find("")->format, format);
            paths.push_back(paths.back() + ".pk3");
            writeZip(paths.back(), {{"readme.txt", "x"},
                                    {"__MACOSX/._MAP01.WAD", "x"},
                                    {format == MapFormat::Doom ? "ANY.WAD" : "maps/map01.wad", wad}});
        }
        const Level original(map);
        for (const std::string& path : paths) {
            const Level level(*readMapFile(path)->find("map01"));
            Dice dice(1);
            for (int i = 0; i < 3000; ++i) {
                const PositionQuery query{original.bounds.min + Point2{dice.between(-20, 800), dice.between(-20, 800)},
                                          {},
                                          {static_cast<MoverKind>(i % 3)}};
                QVERIFY2(probe(level, query) == probe(original, query), path.c_str());
            }
        }
    }

    void mapsAreFoundByTheirLumps() {
        Lumps lumps{{"PLAYPAL", "colors"}};
        Lumps odd = stairsAs("cellar", MapFormat::Doom);
        for (auto& [name, bytes] : odd) {
            name = QString::fromStdString(name).toLower().toStdString();
        }
        odd.insert(odd.begin() + 3, {"NOTES", "foreign"});
        odd.insert(odd.begin() + 1, {"SCRIPTS", "foreign"});
        for (const Lumps& more : {odd, Lumps{{"GL_CELL", ""}, {"GL_VERT", "gNd2"}}, stairsAs("E1M1", MapFormat::Udmf),
                                  stairsAs("LONGNAME", MapFormat::Hexen), stairsAs("MAP02", MapFormat::Doom)}) {
            lumps.insert(lumps.end(), more.begin(), more.end());
        }
        const auto entries = readWadMaps(wadOf(lumps));
        QCOMPARE(namesIn(entries), QStringList({"CELLAR", "E1M1", "LONGNAME", "MAP02"}));
        QCOMPARE(entries[2].map->format, MapFormat::Hexen);
        QCOMPARE(entries[3].map->format, MapFormat::Doom);
    }

    void aBadOrRepeatedMapHidesNoOther() {
        Lumps padded = stairsAs("MAP01", MapFormat::Doom);
        padded[1].second += "xx";
        writeZip(scratch_.path("mixed.pk3"),
                 {{"a.wad", ""}, {"b.wad", wadOf(padded)}, {"c.wad", wadOf(stairsAs("MAP01", MapFormat::Udmf))}});
        const auto file = readMapFile(scratch_.path("mixed.pk3"));
        QVERIFY(file->find("")->name == "MAP01#1" && file->find("")->things.size() == 2 &&
                file->find("")->problems.size() == 1);
        QCOMPARE(file->find("MAP01")->format, MapFormat::Udmf);
        QVERIFY(!resolveReferences(readUdmf("linedef { v1 = 0; v2 = 4294967295; }")).linedefs[0].usable);
    }

    void aPk3IsReadAsTheGameLoadsIt() {
        const std::string binary = wadOf(stairsAs("MAP01", MapFormat::Doom));
        const std::string text = wadOf(stairsAs("MAP01", MapFormat::Udmf));
        const auto read = [&](const Lumps& members) {
            std::filesystem::remove(scratch_.path("mod.pk3"));
            writeZip(scratch_.path("mod.pk3"), members);
            return readMapFile(scratch_.path("mod.pk3"));
        };
        for (const std::string top : {"", "My Mod/"}) {
            const auto file = read({{top + "a/map01.wad", binary},
                                    {top + "Maps/Map01.WAD", text},
                                    {top + "maps/e1m5.wad", binary},
                                    {top + "old/maps/map01.wad", binary},
                                    {"__MACOSX/._a", "x"}});
            QVERIFY(file->find("")->format == MapFormat::Udmf && file->find("MAP01")->format == MapFormat::Udmf);
            QVERIFY(file->find("E1M5")->name == "E1M5" && file->entries.size() == 4);
        }
        QCOMPARE(read({{"maps/e1m5.wad", binary}})->find("")->name, "E1M5");

        // The method is given before the data, and again in the directory.
        std::string packed = scratch_.read("mod.pk3");
        packed[packed.find("PK\3\4") + 8] = packed[packed.rfind("PK\1\2") + 10] = 98;
        VERIFY_CONTAINS(refusalOf([&] { return readMapFile(scratch_.write("ppmd.pk3", packed))->find(""); }), "PPMd");
    }

    void aBareNameIsLookedForInTheDataFolders() {
        qputenv("XDG_DATA_DIRS", (scratch_.path("none") + ":" + scratch_.path("data")).c_str());
        const std::string path = scratch_.write("data/doom/Mine.WAD", "PWAD");
        QCOMPARE(locateMapFile("mine.wad", scratch_.path("elsewhere")).string(), path);
        qunsetenv("XDG_DATA_DIRS");
    }

    void aWholeNumberThatStartsWithZeroIsOctal() {
        QVERIFY(readUdmf("vertex { x = 030; y = -010; } vertex { x = 030.5; y = 00; }").map.vertices ==
                (std::vector<Point2>{{24, -8}, {30.5, 0}}));
        VERIFY_CONTAINS(refusalOf([] { return readUdmf("sector { heightfloor = 089; }"); }), "octal");
    }

    void sidedefsPast32767AreRead() {
        const Map map = cityMap(70);
        const Lumps lumps = lumpsOf(map, MapFormat::Doom);
        QVERIFY(lumps[3].second.size() / 30 > 32'767);
        const auto read = readWadMaps(wadOf(lumps))[0].map;
        QVERIFY(read->problems.empty());
        QCOMPARE(read->linedefs.back().front, map.linedefs.back().front);
    }

    void aBadReferenceCostsOneLinedef() {
        Map map = stairsMap();
        map.linedefs[5].to = 900;
        const Level level(*readWadMaps(wadOf(lumpsOf(map, MapFormat::Doom)))[0].map);
        QCOMPARE(level.problems()[0].message, "Linedef 5 is left out: vertex 900 does not exist (the map has 12)");
        QCOMPARE(probe(level, {{8, 64}}).linedefs, std::vector<LinedefId>{0});
        QCOMPARE(probe(level, {{635, 64}}).linedefs, std::vector<LinedefId>{14});
    }

    void aDamagedFileNamesItsPlaceAndCause() {
        const std::string good = wadOf(stairsAs("MAP01", MapFormat::Doom));
        Lumps shortLump = stairsAs("MAP01", MapFormat::Doom);
        shortLump[2].second.pop_back();
        Lumps missingLump = stairsAs("MAP01", MapFormat::Doom);
        missingLump.pop_back();
        for (const auto& [bytes, cause] : {std::pair<std::string, QString>("hello", "not a WAD"),
                                           {"PWAD1", "cut off"},
                                           {good.substr(0, good.size() - 5), "directory of 6 lumps"},
                                           {wadOf({}), "no map"},
                                           {wadOf(shortLump), "MAP01: the LINEDEFS lump"},
                                           {wadOf(missingLump), "MAP01: the SECTORS lump is missing"},
                                           {"PK\3\4junk", "zip is damaged"}}) {
            const QString message =
                refusalOf([&, &bytes = bytes] { return readMapFile(scratch_.write("bad.wad", bytes))->find(""); });
            VERIFY_CONTAINS(message, "bad.wad: ");
            VERIFY_CONTAINS(message, cause);
        }
        VERIFY_CONTAINS(refusalOf([&] { return readMapFile(scratch_.write("good.wad", good))->find("E9M9"); }),
                        "no map E9M9 (it has MAP01)");
    }

    void udmfIsReadAsPeopleWriteIt() {
        const Map map = resolveReferences(
            readUdmf("\xEF\xBB\xBFNameSpace=\"ZDoom\"; // a comment\r\n/* vertex { x = 9; } */ "
                     "VERTEX{X=-0x10;y=+2.5e1;}\r\nvertex { x = .5; y = 3.; comment = \"a \\\" } ;\"; }"
                     "widget { a = b; } sector {} sidedef { sector = 0; } linedef { v1 = 0; v2 = 1; sidefront = 0; "
                     "BlockEverything = TRUE; special = 181; }"));
        QVERIFY(map.vertices == (std::vector<Point2>{{-16, 25}, {0.5, 3}}));
        QVERIFY(map.linedefs[0].blocks.everyone && map.linedefs[0].back == noSector);
        VERIFY_CONTAINS(map.problems[0].message.c_str(), "slopes");
        for (const auto& [text, cause] : {std::pair("\n\nvertex { x = 1,5; y = 2; }", "line 3: x must be a number"),
                                          {"vertex { x = 1; }", "has no y"},
                                          {"vertex { x = 1 y = 2; }", "expected ';'"},
                                          {"vertex { x = 1;", "never closed"},
                                          {"vertex { x = nan; y = 0; }", "limit"},
                                          {"a = \"b", "string"}}) {
            VERIFY_CONTAINS(refusalOf([text = text] { return readUdmf(text); }), cause);
        }
    }

    void boomsReservedFlagCancelsTheExtendedOnes() {
        Lumps lumps = stairsAs("MAP01", MapFormat::Doom);
        lumps[2].second[5] = 0x20;
        lumps[2].second[14 + 5] = 0x28;
        const auto map = readWadMaps(wadOf(lumps))[0].map;
        QVERIFY(map->linedefs[0].blocks.players && !map->linedefs[1].blocks.players);
    }

    void hexensOwnThingsAreUnknown() {
        Map map = stairsMap();
        map.things.push_back({{300, 64}, 10030, {}});
        const auto read = readWadMaps(wadOf(lumpsOf(map, MapFormat::Hexen)))[0].map;
        QCOMPARE(nameOf(*read, read->things[0]), "Player 1 start");
        QCOMPARE(nameOf(*read, read->things[1]), "Unknown type 3001");
    }

    void aBareNameIsLookedForWherePortsLook() {
        const std::string path = scratch_.write("wads/MINE.WAD", wadOf(stairsAs("MAP01", MapFormat::Doom)));
        qputenv("DOOMWADPATH", ("/nowhere:" + scratch_.path("wads")).c_str());
        QCOMPARE(locateMapFile("mine.wad", {}).string(), path);
    }
};

REGISTER_SUITE(MapFormatsTest);

} // namespace hitscope::test

#include "map_formats_test.moc"
