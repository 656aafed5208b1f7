#pragma once

#include "app/export/export.h"

namespace strideview {

/// All steps as the bytes of one HTML file that needs nothing else.
QByteArray webPageOf(const ExportRequest& request, ExportResult& result, const Progress& progress);

} // namespace strideview
