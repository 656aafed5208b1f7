#include "core/program/leniencies.h"

#include "core/runtime/channel.h"
#include "core/runtime/nvcc_refusal.h"

#include <QRegularExpression>
#include <algorithm>

namespace strideview {

struct Leniencies::CompileError {
    QString file;
    int line;
    QString message;
    /// The text of that line. It is empty outside the user's files.
    QString source;

    [[nodiscard]] QString row(runtime::RefusalReason reason, const QString& subject = {}) const {
        return QStringList{QString::number(static_cast<int>(reason)), file, QString::number(line),
                           subject}
                   .join('\t') +
               '\n';
    }
};

bool Leniencies::grantFor(const QString& log) {
    static const QRegularExpression located(R"(^(.+?):(\d+):\d+: error: (.*)$)",
                                            QRegularExpression::MultilineOption);
    std::vector<CompileError> errors;
    for (const QRegularExpressionMatch& match : located.globalMatch(log)) {
        const int line = match.captured(2).toInt();
        const auto source =
            std::ranges::find(m_build.sources, channel::sourceName(match.captured(1).toStdString()),
                              &SourceFile::name);
        errors.push_back(
            {match.captured(1), line, match.captured(3),
             source != m_build.sources.end()
                 ? QString::fromStdString(source->text).section('\n', line - 1, line - 1)
                 : QString()});
    }
    if (errors.empty() ||
        (!grantHostCalls(errors) && !grantCollectives(errors) && !grantWarpSize(errors))) {
        return false;
    }
    m_build.directory.write(QString::fromUtf8(QByteArrayView(runtime::lenienciesFile)),
                            m_table.toUtf8());
    return true;
}

/// nvcc lets a __host__ __device__ function call a host function, and at most warns.
bool Leniencies::grantHostCalls(const std::vector<CompileError>& errors) {
    static const QRegularExpression call(
        R"(^reference to __host__ function '(operator.+?|[^<]+)(?:<.*>)?' in __host__ __device__ function$)");
    QString rows;
    for (const CompileError& error : errors) {
        const QRegularExpressionMatch match = call.match(error.message);
        if (m_callsHostFunctions || !match.hasMatch() || error.source.isEmpty()) {
            return false;
        }
        rows += QString::fromUtf8(QByteArrayView(runtime::hostCallField)) + '\t' +
                match.captured(1) + '\n';
    }
    m_table += rows;
    return m_callsHostFunctions = true;
}

bool Leniencies::grantCollectives(const std::vector<CompileError>& errors) {
    static const QRegularExpression missing(
        R"((?:undeclared identifier|no member named|no template named) '(reduce|(?:in|ex)clusive_scan|plus|less|greater|bit_(?:and|or|xor))')");
    if (m_collectives || std::ranges::none_of(m_build.sources, [](const SourceFile& source) {
            return source.text.find("cooperative_groups.h") != std::string::npos;
        })) {
        return false;
    }
    for (const CompileError& error : errors) {
        if (const QRegularExpressionMatch match = missing.match(error.message); match.hasMatch()) {
            m_table +=
                error.row(runtime::RefusalReason::CollectiveWithoutHeader, match.captured(1));
            m_collectives = true;
        }
    }
    return m_collectives;
}

bool Leniencies::grantWarpSize(const std::vector<CompileError>& errors) {
    static const QRegularExpression use(R"((?<![\w.>])warpSize\b)");
    if (m_constantWarpSize || std::ranges::none_of(m_build.sources, [](const SourceFile& source) {
            return QString::fromStdString(source.text).contains(use);
        })) {
        return false;
    }
    // The errors of other lines follow from these. If there are none, it has come by way of a
    // variable or a macro.
    QString rows;
    for (const CompileError& error : errors) {
        rows +=
            error.source.contains(use) ? error.row(runtime::RefusalReason::WarpSizeAsConstant) : "";
    }
    m_table +=
        rows.isEmpty() ? errors.front().row(runtime::RefusalReason::WarpSizeAsConstant) : rows;
    return m_constantWarpSize = true;
}

QStringList Leniencies::arguments(bool deviceSide) const {
    QStringList arguments;
    if (m_constantWarpSize) {
        arguments << "-include" << "strideview/constant_warp_size.h";
    }
    if (m_collectives) {
        arguments << "-include" << "strideview/collectives.h";
    }
    if (m_callsHostFunctions && deviceSide) {
        // In this mode, which is meant for HIP, device code may call any function.
        arguments << "-Xclang" << "--hipstdpar";
    }
    return arguments;
}

} // namespace strideview
