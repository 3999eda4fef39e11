#include "tests/support/suite.h"

#include <filesystem>
#include <map>

namespace hitscope::test {
namespace {

auto& suites() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
    return suites().emplace(std::filesystem::path(file).stem().string(), std::move(make)).second;
}

int runSuite(int count, char** arguments) {
    const auto suite = suites().find(std::string(count > 1 ? arguments[1] : "") + "_test");
    if (suite == suites().end()) {
        for (const auto& [name, make] : suites()) {
            qInfo("%s %s", arguments[0], name.substr(0, name.rfind('_')).c_str());
        }
        return 2;
    }
    return QTest::qExec(suite->second().get(), count - 1, arguments + 1);
}

} // namespace hitscope::test
