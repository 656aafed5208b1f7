#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// Opens the .npy bytes of an archive's array, or throws an Error. Several are open at a time.
using MemberOpener = std::function<std::unique_ptr<QIODevice>(const std::string& name)>;

/// Whether these are the members that scipy.sparse.save_npz writes.
bool isSciPySparse(const std::vector<ArrayEntry>& members);

/// The dense matrix of a CSR, CSC or COO archive. `hasCoords` says that the places of COO's
/// entries are in one member, 'coords', as SciPy writes them unless there are two axes.
Matrix readSciPySparse(const MemberOpener& open, std::size_t fileBytes, bool hasCoords = false,
                       const Progress& progress = {});

} // namespace strideview
