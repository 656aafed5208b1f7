#pragma once

#include "app/export/export.h"

namespace strideview {

/// All steps as the bytes of a PDF, always in the light theme.
QByteArray handoutOf(const ExportRequest& request, ExportResult& result, const Progress& progress);

} // namespace strideview
