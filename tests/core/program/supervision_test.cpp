// What becomes of a run's processes and files when it ends, or when Strideview is killed or
// suspended.

#include "core/program/temporary_folder.h"
#include "tests/core/program/stand_in_compiler.h"
#include "tests/support/programs.h"

#include <future>
#include <sys/wait.h>

namespace strideview::test {
namespace {

/// A program that starts a daemon: a grandchild in a session of its own, whose parent has exited.
/// It writes both ids to the file "ids", and then runs `rest`.
ProgramRequest withADaemon(const Scratch& folder, const std::string& rest) {
    ProgramRequest request = requestFor(R"(#include <unistd.h>
        int main() {
            const int program = getpid();
            if (fork() == 0) {
                setsid();
                if (fork() != 0) _exit(0);
                FILE* file = fopen("new", "w");
                fprintf(file, "%d %d", program, getpid());
                fclose(file);
                rename("new", "ids");
                for (;;) pause();
            }
            while (access("ids", F_OK) != 0) usleep(1000);
        )" + rest + "}");
    request.workingFolder = QString::fromStdString(folder.path(""));
    request.limits.seconds = 1000;
    return request;
}

std::vector<pid_t> idsIn(const Scratch& folder) {
    std::ifstream file(folder.path("ids"));
    return {std::istream_iterator<pid_t>(file), {}};
}

/// The letter that ps shows, or 0 if there is no such process.
char stateLetter(pid_t process) {
    const std::string status = contentsOf("/proc/" + std::to_string(process) + "/stat");
    return status.empty() ? '\0' : status.at(status.rfind(')') + 2);
}

bool allAreIn(char state, const Scratch& folder) {
    const std::vector<pid_t> ids = idsIn(folder);
    return !ids.empty() &&
           std::ranges::all_of(ids, [state](pid_t id) { return stateLetter(id) == state; });
}

bool allAreGone(const Scratch& folder) {
    return allAreIn('\0', folder);
}

/// A process that stands for Strideview: it runs the program, and exits with the outcome.
class RunInOwnProcess {
public:
    explicit RunInOwnProcess(const ProgramRequest& request) : m_id(fork()) {
        if (m_id == 0) {
            _exit(outcomeOf(request));
        }
    }
    RunInOwnProcess(const RunInOwnProcess&) = delete;
    RunInOwnProcess& operator=(const RunInOwnProcess&) = delete;
    ~RunInOwnProcess() {
        if (m_id > 0) {
            signal(SIGKILL);
            wait();
        }
    }

    void signal(int number) const { ASSERT_TRUE(m_id > 0 && kill(m_id, number) == 0); }
    Outcome wait() {
        int status = 0;
        waitpid(std::exchange(m_id, 0), &status, 0);
        return WIFEXITED(status) ? static_cast<Outcome>(WEXITSTATUS(status)) : Outcome::Crashed;
    }

private:
    static int outcomeOf(const ProgramRequest& request) {
        try {
            return static_cast<int>(runProgram(request).outcome);
        } catch (const std::exception&) {
            return static_cast<int>(Outcome::NotCompiled);
        }
    }

    pid_t m_id;
};

TEST(Supervision, NoProcessOrFileOutlivesAProgramThatEnds) {
    for (const char* ending : {"return 0;", "abort();"}) {
        const Scratch folder;
        const Scratch temporary;
        const ScopedVariable variable("TMPDIR", temporary.path(""));
        EXPECT_NE(runProgram(withADaemon(folder, ending)).outcome, Outcome::Stopped);
        EXPECT_TRUE(allAreGone(folder)) << ending;
        EXPECT_EQ(temporary.fileCount(), 0);
    }
}

TEST(Supervision, NoProcessOutlivesALimit) {
    const Scratch folder;
    ProgramRequest request = withADaemon(folder, R"(for (;;) puts("again");)");
    request.limits.outputBytes = 1000;
    EXPECT_EQ(runProgram(request).outcome, Outcome::Stopped);
    EXPECT_TRUE(allAreGone(folder));
}

TEST(Supervision, CancellingOneRunLeavesAnotherThreadsRunAlone) {
    const Scratch kept;
    const Scratch cancelled;
    const ProgramRequest request = withADaemon(kept, "for (;;) pause();");
    auto other = std::async(std::launch::async, [&] { return runProgram(request); });
    EXPECT_TRUE(eventually([&] { return !idsIn(kept).empty(); }));
    EXPECT_THROW(runProgram(withADaemon(cancelled, "for (;;) pause();"),
                            Progress([&](double) { return idsIn(cancelled).empty(); })),
                 Cancelled);
    EXPECT_TRUE(allAreGone(cancelled));
    EXPECT_TRUE(eventually([&] { return allAreIn('S', kept); }));
    *request.stop = true;
    EXPECT_THAT(other.get().ending, testing::HasSubstr("on request"));
    EXPECT_TRUE(allAreGone(kept));
}

TEST(Supervision, NoProcessOutlivesAKilledStrideview) {
    for (const bool suspended : {false, true}) {
        const Scratch folder;
        const RunInOwnProcess run(withADaemon(folder, "for (;;) pause();"));
        ASSERT_TRUE(eventually([&] { return !idsIn(folder).empty(); }));
        if (suspended) {
            run.signal(SIGSTOP);
            ASSERT_TRUE(eventually([&] { return allAreIn('T', folder); }));
        }
        run.signal(SIGKILL);
        EXPECT_TRUE(eventually([&] { return allAreGone(folder); }));
    }
}

TEST(Supervision, AProgramIsSuspendedWithStrideviewAndThatTimeDoesNotCount) {
    const Scratch folder;
    ProgramRequest request = withADaemon(folder, R"(
        while (access("go", F_OK) != 0) usleep(1000);
        usleep(50000);)");
    request.limits.seconds = 10;
    RunInOwnProcess run(request);
    ASSERT_TRUE(eventually([&] { return !idsIn(folder).empty(); }));
    run.signal(SIGSTOP);
    ASSERT_TRUE(eventually([&] { return allAreIn('T', folder); }));
    folder.write("go", "");
    std::this_thread::sleep_for(std::chrono::duration<double>(request.limits.seconds + 0.5));
    EXPECT_TRUE(allAreIn('T', folder));
    run.signal(SIGCONT);
    EXPECT_EQ(run.wait(), Outcome::Finished);
}

TEST(Supervision, AKilledBuildsFolderIsRemovedButNotOneInUse) {
    const Scratch folder;
    const Scratch temporary;
    const StandInCompiler compiler("echo $$ >> '" + folder.path("ids") + "'; exec sleep 1000");
    const ScopedVariable variable("TMPDIR", temporary.path(""));
    RunInOwnProcess run(requestFor("int main() {}", folder.path("main.cu")));
    ASSERT_TRUE(eventually([&] { return idsIn(folder).size() == 2; }));
    {
        const TemporaryFolder next;
        EXPECT_EQ(temporary.fileCount(), 2);
    }
    run.signal(SIGKILL);
    run.wait();
    EXPECT_TRUE(eventually([&] { return allAreGone(folder); }));
    EXPECT_EQ(temporary.fileCount(), 1);
    {
        const TemporaryFolder next;
    }
    EXPECT_EQ(temporary.fileCount(), 0);
    EXPECT_EQ(folder.fileCount(), 1) << "the link to the program's own folder was followed";
}

TEST(Supervision, AUsersFolderWithALikeNameIsKept) {
    const Scratch temporary;
    const ScopedVariable variable("TMPDIR", temporary.path(""));
    std::filesystem::create_directory(temporary.path("strideview-build-static"));
    const TemporaryFolder next;
    EXPECT_EQ(temporary.fileCount(), 2);
}

TEST(Supervision, AProgramThatCannotBeStartedIsAnError) {
    ProgramRequest request = requestFor("int main() {}");
    request.workingFolder = "/nonexistent";
    EXPECT_THAT(refusal([&] { runProgram(request); }), testing::HasSubstr("cannot be started"));
}

} // namespace
} // namespace strideview::test
