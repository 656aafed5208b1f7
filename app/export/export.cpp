#include "app/export/export.h"

#include "app/steps/scene/picture.h"

namespace strideview {

ExportResult exportTrace(const ExportRequest& request, const QString& path,
                         const Progress& /*progress*/) {
    savePng(drawPicture(*request.plan, request.state, request.paddingToScale, request.theme), path);
    return {};
}

} // namespace strideview
