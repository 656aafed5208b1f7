#pragma once

#include "core/formats/image/image_file.h"

// ImageJ, for a stack of over 4 GiB, and tifffile, if asked to truncate, list only the first page
// of a stack. Its description says how many follow it, without gaps or compression.

namespace strideview {

/// How many pages of this form the description names; 0 if it says nothing of that.
std::size_t pagesPromisedBy(const char* description, const PageForm& form);

struct PackedPages {
    PageForm form;
    std::size_t count = 0;
    /// Where in the file the first starts.
    std::size_t offset = 0;
    /// Each channel of a page is stored by itself.
    bool planar = false;
    /// The byte order is not this machine's.
    bool swapped = false;
};

/// Throws an Error if the file does not hold them all.
std::unique_ptr<ImageFile> openPackedPages(QIODevice& file, const PackedPages& packed);

} // namespace strideview
