#include "core/formats/text/text_file.h"

#include "core/formats/text/ascii_grid.h"
#include "core/formats/text/octave_text.h"
#include "core/formats/text/text_table.h"

namespace strideview {

LoadedMatrix readText(QIODevice& file, const ReadOptions& options, const Progress& progress) {
    if (startsAsOctaveText(file)) {
        return readOctaveText(file, options, progress);
    }
    requireNoChoice(options.variable);
    return startsAsAsciiGrid(file) ? readAsciiGrid(file, progress)
                                   : readTextTable(file, progress, options.ragged);
}

} // namespace strideview
