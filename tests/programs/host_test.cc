// A game's program and its processes, with no server.
#include <csignal>
#include <future>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "games/program/program.h"
#include "support/programs.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using Judged = program::Answer<program::Judgment>;

class Host : public testing::Test {
 protected:
  program::Program& start(const std::string& options = {}) {
    settings.on_standard_error = [this](std::string_view, std::string_view line) {
      const std::scoped_lock lock(mutex);
      lines.emplace_back(line);
    };
    return program.emplace(sums_program(folder, options), settings);
  }

  std::future<Judged> send(const std::string& attempt, const std::string& level = "12") {
    const auto promise = std::make_shared<std::promise<Judged>>();
    program->judge_later(level, attempt, false,
                         [promise](Judged judged) { promise->set_value(std::move(judged)); });
    return promise->get_future();
  }

  // The detail of its verdict, or what went wrong.
  static std::string said(std::future<Judged> reply) {
    const Judged judged = reply.get();
    if (judged) return judged->detail;
    return (judged.error().is_caused_by_the_question() ? "failed: " : "unavailable: ") +
           judged.error().detail();
  }

  // Sends the try among others, all before any is answered, and expects each other's own verdict.
  std::string among_honest_tries(const std::string& attempt) {
    std::vector<std::future<Judged>> honest;
    std::future<Judged> hostile;
    for (int level = 1; level <= 20; ++level) {
      if (level == 5) hostile = send(attempt);
      honest.push_back(send("1", std::to_string(level)));
    }
    for (int left = 0; auto& reply : honest)
      EXPECT_EQ(said(std::move(reply)), std::to_string(left++) + " left") << attempt;
    return said(std::move(hostile));
  }

  TempFolder folder;
  program::Settings settings{.judge_milliseconds = 30'000, .judges = 1};
  std::mutex mutex;
  std::vector<std::string> lines;
  std::optional<program::Program> program;
};

TEST_F(Host, ATryThatBreaksAProcessFailsAloneAndSaysHow) {
  start();
  for (const auto& [attempt, how] : {std::pair("crash", "TypeError: a bug in the game"),
                                     {"leak", "it "},
                                     {"flood", "more than 2 MiB"},
                                     {"rubbish", "is not JSON in UTF-8: debug: judging"},
                                     {"error", "code is not 1: oops"},
                                     {"stranger", "wrong id"},
                                     {"greedy", R"(from 1 to 100 as "percent")"},
                                     {"wordy", R"(up to 4096 bytes as "detail")"}}) {
    EXPECT_THAT(among_honest_tries(attempt),
                testing::AllOf(testing::StartsWith("failed: "), HasSubstr(how)));
  }
}

TEST_F(Host, SoDoesOneThatHangs) {
  settings.judge_milliseconds = 1'000;
  start();
  EXPECT_EQ(among_honest_tries("hang"), "failed: it did not answer judge within 1 s");
}

TEST_F(Host, ItIsTheMemoryLimitThatStopsALeak) {
  settings.memory_mib = 0;
  EXPECT_TRUE(start().judge("12", "leak").won);
}

TEST_F(Host, NoTryIsBlamedForAProcessThatWearsOut) {
  start("flaw: 'wears out'");
  for (int i = 0; i < 9; ++i) EXPECT_EQ(said(send("9")), "3 left");
}

TEST_F(Host, RepliesMayComeInAnyOrderAndWithWindowsLineEnds) {
  for (const char* flaw : {"flaw: 'reversed'", "flaw: 'windows'"}) {
    start(flaw);
    EXPECT_EQ(among_honest_tries("9"), "3 left");
  }
}

TEST_F(Host, ARefusalIsAnAnswerWhateverTheText) {
  program::Program& sums = start();
  EXPECT_EQ(sums.judge("12", std::string("\"\n\\\u2028😀\0", 11)).problem,
            "must be numbers from 1 to 9");
  EXPECT_EQ(sums.validate("x").error(), "must be a number");
  EXPECT_EQ(sums.validate(" 7 ").value(), "7");
}

TEST_F(Host, AProcessInheritsNoDescriptorAndNoVariableButThePath) {
  const program::Descriptor open_file(open("/dev/null", O_RDONLY));
  // Node would mark what it inherits, so a shell looks first.
  sums_program(folder);
  program.emplace(
      write_program(folder, "wrapper", "#!/bin/sh\nls /proc/self/fd > listed\nexec ./sums\n"),
      settings);
  EXPECT_EQ(contents_of(folder / "listed"), "0\n1\n2\n3\n") << "3 is the listing itself";
  start();
  const auto self = nlohmann::json::parse(said(send("self")));
  EXPECT_THAT(self["variables"].get<std::vector<std::string>>(),
              testing::UnorderedElementsAre("PATH", "LANG"));
}

TEST_F(Host, StandardErrorIsPassedOnButCannotFloodTheLog) {
  start();
  said(send("shout"));
  wait_until([&] {
    const std::scoped_lock lock(mutex);
    return !lines.empty() && lines.back() != "hello";
  });
  program.reset();
  EXPECT_EQ(lines.front(), "hello");
  EXPECT_EQ(lines.size(), 51);
}

TEST_F(Host, AProgramThatCannotStartSaysWhyInOneLine) {
  const auto expect_refused = [&](const std::string& file, const std::string& why) {
    EXPECT_THAT([&] { const program::Program unstarted(file, settings); },
                testing::ThrowsMessage<std::runtime_error>(testing::AllOf(
                    HasSubstr(file), HasSubstr(why), testing::Not(HasSubstr("\n")))));
  };
  const auto script = [&](const std::string& text) {
    return write_program(folder, "script", text);
  };
  expect_refused(folder / "missing", "No such file");
  expect_refused(folder / ".", "it is a folder");
  expect_refused(folder.write("plain", "#!/bin/sh\n"), "chmod +x");
  expect_refused(script("print(1)\n"), "does not begin with #!");
  expect_refused(script("#!/bin/sh\r\n"), "carriage return");
  expect_refused(script("#!/bin/sh\necho one >&2; echo two >&2; exit 3\n"),
                 "exited with status 3, after writing: one | two");
  expect_refused(script("#!/bin/sh\necho Welcome; cat\n"), "not JSON in UTF-8: Welcome");
  expect_refused(sums_program(folder, "name: 'My Game'"), "a-z");
  expect_refused(sums_program(folder, "version: 0"), R"("version")");
  expect_refused(sums_program(folder, "needs: ['hidden-levels']"), "hidden-levels");
  settings.other_seconds = 1;
  expect_refused(sums_program(folder, "flaw: 'flush'"), "flush");
}

TEST_F(Host, AProgramThatHasGoneIsUnavailableForEverLongerAndThenComesBack) {
  start();
  std::filesystem::rename(folder / "sums", folder / "away");
  const rules::Int first_wait = send("9").get().error().retry_milliseconds();
  EXPECT_GT(first_wait, 0);
  wait_until([&] { return send("9").get().error().retry_milliseconds() > first_wait; });
  std::filesystem::rename(folder / "away", folder / "sums");
  wait_until([&] { return said(send("9")) == "3 left"; });
}

TEST_F(Host, FailedStartsBackOffEvenWhileAnotherProcessAnswers) {
  settings.judges = 2;
  std::atomic<int> starts = 0;
  std::vector<program::Instant> failures;
  settings.on_start = [&](std::string_view) { ++starts; };
  settings.on_failure = [&](std::string_view, std::string_view, std::string_view) {
    const std::scoped_lock lock(mutex);
    failures.push_back(program::Instant::clock::now());
  };
  start().start_judges();
  wait_until([&] { return starts == 3; });
  std::filesystem::remove(folder / "sums");
  kill(nlohmann::json::parse(said(send("self")))["pid"], SIGKILL);
  wait_until([&] {
    send("9").wait();
    const std::scoped_lock lock(mutex);
    return failures.size() >= 5;
  });
  program.reset();
  // The crash, and then starts that are 100, 200 and 400 ms apart rather than 100 each.
  EXPECT_GT(failures[4] - failures[0], std::chrono::milliseconds(450));
}

TEST_F(Host, AFileThatIsEditedMeanwhileMustStillGiveItsVerdictsAndVersion) {
  start();
  EXPECT_EQ(said(send("9")), "3 left");
  const auto after_editing = [&](const std::string& options) {
    sums_program(folder, options);
    said(send("crash"));
  };
  after_editing("word: 'to go'");
  EXPECT_EQ(said(send("9")), "3 to go");
  after_editing("milliseconds: 5");
  EXPECT_THAT(said(send("9")), testing::StartsWith("unavailable: its file has changed"));
  sums_program(folder, "version: 2");
  wait_until([&] { return said(send("9")).find("now version 2") != std::string::npos; });
}

}  // namespace
}  // namespace stonecutter::test
