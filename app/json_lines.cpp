#include "app/json_lines.h"

#include "core/io/files/line_reader.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <deque>
#include <future>

namespace hitscope {
namespace {

struct BadLine {
    std::uint64_t number;
    std::string message;
};

// Some lines, and once it has been answered, what to print for them.
struct Batch {
    struct Line {
        std::uint64_t number;
        std::size_t start; // In `input`.
        std::size_t size;
        bool tooLong;
        bool ended;
    };

    std::string input;
    std::vector<Line> lines;
    JsonWriter out;
    std::vector<BadLine> badLines;

    void add(const TextLine& line) {
        lines.push_back({line.number, input.size(), line.text.size(), line.tooLong, line.ended});
        input += line.text;
    }

    void answerWith(const LineAnswerer& answer) {
        JsonDocument document;
        for (const Line& line : lines) {
            answerLine(answer, document, line);
            out.endLine();
        }
    }

    void answerLine(const LineAnswerer& answer, JsonDocument& document, const Line& line) {
        const std::string_view text = std::string_view(input).substr(line.start, line.size);

        out.object([&] {
            try {
                if (line.tooLong) {
                    throw InputError(lineTooLong());
                }
                answer(document.parse(text), out);
            } catch (const InputError& error) {
                const bool cutOff = !line.ended && text.find('\0') == std::string_view::npos &&
                                    std::string_view(error.what()).find("invalid JSON") != std::string_view::npos;
                badLines.push_back(
                    {line.number, fmt::format("{}{}", error.what(), cutOff ? " This last line may be cut off." : "")});
                out.field("line", line.number);
                out.field("error", badLines.back().message);
            }
        });
    }
};

// Answers batches on other threads, and prints them in order.
class Pipeline {
public:
    Pipeline(const std::string& inputName, const LineAnswerer& answer, LineOrder order)
        : inputName_(inputName), answer_(answer),
          threads_(order == LineOrder::OneByOne ? 0 : std::thread::hardware_concurrency()) {}

    void add(const TextLine& line) {
        constexpr std::size_t batchLines = 2048;
        constexpr std::size_t batchBytes = 1U << 18U;
        filling_.add(line);
        if (filling_.lines.size() == batchLines || filling_.input.size() >= batchBytes) {
            // With both, it is answered on this thread if no other can be started.
            send(threads_ > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred);
            printUntil(threads_ + 2); // The two more keep each core busy while the first is waited for.
        }
    }

    void flush() {
        send(std::launch::deferred);
        printUntil(0);
        std::fflush(stdout);
    }

    Exit finish() {
        flush();
        if (badLines_ > mostReported) {
            fmt::print(stderr, "hitscope: {}: {} more bad lines\n", inputName_, badLines_ - mostReported);
        }
        return badLines_ > 0 ? Exit::BadInput : Exit::Done;
    }

private:
    static constexpr std::size_t mostReported = 20;

    struct Running {
        Batch batch;
        std::future<void> answered = {}; // Last, so that it is waited for before the batch goes.
    };

    void send(std::launch launch) {
        Running& running = running_.emplace_back(Running{std::exchange(filling_, {})});
        running.answered = std::async(launch, [this, &running] { running.batch.answerWith(answer_); });
    }

    void printUntil(std::size_t stillRunning) {
        for (; running_.size() > stillRunning; running_.pop_front()) {
            running_.front().answered.get();
            const Batch& batch = running_.front().batch;
            const std::string_view output = batch.out.text();
            if (std::fwrite(output.data(), 1, output.size(), stdout) != output.size()) {
                throw std::system_error(errno, std::generic_category(), "cannot write to file");
            }
            for (const auto& [number, message] : batch.badLines) {
                if (++badLines_ <= mostReported) {
                    fmt::print(stderr, "hitscope: {}: line {}: {}\n", inputName_, number, message);
                }
            }
        }
    }

    const std::string& inputName_;
    const LineAnswerer& answer_;
    std::size_t threads_;
    Batch filling_;
    std::deque<Running> running_;
    std::size_t badLines_ = 0;
};

} // namespace

Exit answerLines(const std::string& input, LineOrder order, const LineAnswerer& answer) {
    const bool named = !input.empty() && input != "-";
    const std::string name = named ? input : "standard input";
    const auto failure = [&](std::string_view verb) {
        return InputError(fmt::format("{}: cannot {}: {}", name, verb, std::generic_category().message(errno)));
    };
    if (named && std::freopen(input.c_str(), "rb", stdin) == nullptr) {
        throw failure("open");
    }

    Pipeline pipeline(name, answer, order);
    LineReader lines([&](std::span<char> buffer) {
        // What has come is answered before waiting for more, so that a program can talk to this one line by line.
        if (pollfd ready{fileno(stdin), POLLIN, 0}; ::poll(&ready, 1, 0) <= 0) {
            pipeline.flush();
        }
        const ssize_t count = ::read(fileno(stdin), buffer.data(), buffer.size());
        if (count < 0) {
            const InputError error = failure("read");
            pipeline.flush();
            throw InputError(error);
        }
        return static_cast<std::size_t>(count);
    });
    while (const auto line = lines.next()) {
        pipeline.add(*line);
    }
    return pipeline.finish();
}

} // namespace hitscope
