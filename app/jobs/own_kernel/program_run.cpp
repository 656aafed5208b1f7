#include "app/jobs/own_kernel/own_run.h"
#include "core/layout/host_matrix.h"
#include "core/own_kernel/host_program.h"
#include "core/program/temporary_folder.h"

#include <QFile>

namespace strideview {
namespace {

class ProgramLaunches final : public OwnRun {
public:
    explicit ProgramLaunches(BoundKernel bound)
        : OwnRun(std::move(bound)),
          m_host(hostProgramFor(plan(), kernel().compiled->text, {"."})),
          m_request(kernel().request) {
        m_request.appended = {hostCodeName, m_host.code};
        m_request.arguments = QStringList{pathOf(""), pathOf(resultFile)};
        m_request.input = QByteArray();
        m_request.keptBuild = std::make_shared<KeptBuild>();
    }

    [[nodiscard]] Matrix download() const override { return shownFormOf(plan(), *m_result); }

    [[nodiscard]] const DeviceMatrix& onDevice(Runtime& runtime) const override {
        if (!m_onDevice) {
            m_onDevice.emplace(
                runtime,
                Placement{isPitched(plan().resultArray().layout) ? Layout::Pitched : Layout::Flat,
                          plan().shownShape(), m_result->type()});
        }
        if (m_uploaded.lock() != m_result) {
            m_onDevice->upload(viewOf(download()));
            m_uploaded = m_result;
        }
        return *m_onDevice;
    }

    [[nodiscard]] std::shared_ptr<const Matrix> lastInput() const override { return m_lastInput; }

private:
    static constexpr const char* resultFile = "result.bin";

    [[nodiscard]] QString pathOf(const std::string& name) const {
        return QFile::decodeName((m_data.path() / name).c_str());
    }

    /// A finding's own advice is to change host code, which the user has not written.
    void adviseOnUnwrittenCells(LaunchReport& report) const {
        const BoundArray& result = plan().resultArray();
        if (result.start == ArrayStart::Empty &&
            std::ranges::count(report.findings(), "uninitialised", &Finding::kind) > 0) {
            report.program.notes.push_back(
                result.name() +
                " starts out never written; if the kernel is meant to leave cells as "
                "they are, or to add to them, give it the value zeros or input");
        }
    }

    LaunchReport launchOn(bool latestResult, const Progress& progress) override {
        std::shared_ptr<const Matrix> input;
        for (std::size_t index = 0; index < plan().arrays.size(); ++index) {
            const bool isInput = index == plan().input;
            const auto& contents =
                isInput && latestResult ? m_result : plan().arrays[index].contents;
            if (contents && (isInput || !m_request.keptBuild->directory)) {
                QFile file(pathOf(m_host.files[index]));
                const auto bytes = static_cast<qint64>(contents->bytes().size());
                if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) ||
                    file.write(reinterpret_cast<const char*>(contents->bytes().data()), bytes) !=
                        bytes) {
                    throw Error("the kernel's data cannot be written to " +
                                temporaryRoot().native() + ": " + file.errorString().toStdString());
                }
            }
            input = isInput ? contents : input;
        }
        QFile file(pathOf(resultFile));
        file.remove();
        LaunchReport report{runProgram(m_request, progress)};
        if (report.program.exitStatus == 0 && file.open(QIODevice::ReadOnly)) {
            Matrix result(plan().resultArray().storedShape(), plan().resultArray().type());
            const auto bytes = static_cast<qint64>(result.bytes().size());
            report.hasResult =
                file.read(reinterpret_cast<char*>(result.bytes().data()), bytes) == bytes;
            if (report.hasResult) {
                m_result = std::make_shared<const Matrix>(std::move(result));
                m_lastInput = input;
                // The sum that the host code prints last is no output of the user's.
                std::string& output = report.program.output;
                output.erase(std::min(output.rfind("the sum of "), output.size()));
            }
        }
        if (!report.hasResult && report.program.ending.empty()) {
            const QString said = QString::fromStdString(report.program.errorOutput).trimmed();
            report.program.ending =
                "the run gave no result" +
                (said.isEmpty() ? "" : ": " + said.section('\n', -1).toStdString());
        }
        adviseOnUnwrittenCells(report);
        return report;
    }

    TemporaryFolder m_data;
    HostProgram m_host;
    ProgramRequest m_request;
    std::shared_ptr<const Matrix> m_result;
    std::shared_ptr<const Matrix> m_lastInput;
    mutable std::optional<DeviceMatrix> m_onDevice;
    mutable std::weak_ptr<const Matrix> m_uploaded;
};

} // namespace

std::unique_ptr<OwnRun> runAsProgram(BoundKernel kernel) {
    return std::make_unique<ProgramLaunches>(std::move(kernel));
}

} // namespace strideview
