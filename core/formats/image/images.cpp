#include "core/formats/image/images.h"

#include "core/base/text.h"
#include "core/formats/assembly.h"
#include "core/formats/expansion.h"
#include "core/formats/image/image_file.h"

#include <QCollator>
#include <QDir>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

using namespace std::string_view_literals;

struct ImageKind {
    QStringList patterns;
    std::vector<std::string_view> signatures;
    std::unique_ptr<ImageFile> (*open)(QFile&, const Progress&);
};

const std::vector<ImageKind>& imageKinds() {
    static const std::vector<ImageKind> kinds{
        {{"*.png"},
         {"\x89PNG"},
         [](QFile& file, const Progress& progress) { return openPngFrames(file, progress); }},
        {{"*.jpg", "*.jpeg"},
         {"\xff\xd8\xff"},
         [](QFile& file, const Progress&) { return openJpeg(file); }},
        // "P2" could as well be a table's title.
        {{"*.pgm", "*.ppm", "*.pnm"},
         {},
         [](QFile& file, const Progress&) { return openPnm(file); }},
        {{"*.tif", "*.tiff"}, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, openTiff}};
    return kinds;
}

const ImageKind* imageKindOf(QFile& file) {
    const std::string head = file.peek(4).toStdString();
    const ImageKind* byName = nullptr;
    for (const ImageKind& kind : imageKinds()) {
        if (std::ranges::any_of(kind.signatures, [&](auto s) { return head.starts_with(s); })) {
            return &kind;
        }
        if (QDir::match(kind.patterns, QFileInfo(file).fileName())) {
            byName = &kind;
        }
    }
    return byName;
}

std::unique_ptr<ImageFile> openImage(QFile& file, const Progress& progress) {
    const ImageKind* kind = imageKindOf(file);
    if (kind == nullptr) {
        throw Error("this is not an image");
    }
    return kind->open(file, progress);
}

Shape shapeOf(const PageForm& form) {
    return form.channels == 1 ? Shape::matrix(form.rows, form.columns)
                              : Shape::stack(form.rows, form.columns, form.channels);
}

/// Pages of one form, while they are read.
class PageStack {
public:
    PageStack(const PageForm& form, std::size_t pages, std::size_t fileBytes,
              std::optional<std::size_t> sliceAxis)
        : m_form(form),
          m_pages(pages),
          m_assembly(checkedShape(fileBytes), form.type, sliceAxis.value_or(pages == 1 ? 2 : 0)) {}

    /// Reads a page of `image` into the next place.
    void add(ImageFile& image, std::size_t page, const Progress& progress) {
        if (m_added == m_pages || image.pages[page] != m_form) {
            throw Error("the images changed while they were read");
        }
        const Loops& stored = m_assembly.rowMajor().steps;
        // By row, column and channel.
        const Loops steps =
            m_pages == 1 && m_form.channels > 1 ? stored : Loops{stored[1], stored[2], stored[0]};
        const std::size_t start = m_added * m_form.channels * stored[0];
        const Progress share = progress.part(fraction(m_added), fraction(m_added + 1));
        constexpr std::size_t reportEvery = 1 << 18;
        std::size_t done = 0;
        std::size_t nextReport = 0;
        const auto place = [&](const PixelRun& run) {
            if (done >= nextReport) {
                share.report(done, shapeOf(m_form).elements());
                nextReport = done + reportEvery;
            }
            done += run.pixels * run.channels;
            m_assembly.place({{1, run.pixels, run.channels},
                              {0, run.columnStep * steps[1], steps[2]},
                              start + run.row * steps[0] + run.firstColumn * steps[1] +
                                  run.firstChannel * steps[2]},
                             run.samples);
        };
        image.read(page, place, share);
        m_rgb = image.rgb;
        ++m_added;
    }

    LoadedMatrix finish(std::vector<std::string> notes) {
        if (m_pages > 1 && m_form.channels > 1) {
            notes.push_back(fmt::format("each of the {} images gives {} slices in a row, one for "
                                        "each channel",
                                        grouped(m_pages), m_form.channels));
        }
        LoadedMatrix loaded = m_assembly.finish(std::move(notes));
        loaded.origin.colour = m_rgb && m_pages == 1 && loaded.origin.sliceAxis == 2 &&
                               (m_form.channels == 3 || m_form.channels == 4);
        return loaded;
    }

private:
    [[nodiscard]] double fraction(std::size_t pages) const {
        return static_cast<double>(pages) / static_cast<double>(m_pages);
    }

    [[nodiscard]] Shape checkedShape(std::size_t fileBytes) const {
        const Shape shape =
            m_pages == 1 ? shapeOf(m_form)
                         : Shape::stack(m_pages * m_form.channels, m_form.rows, m_form.columns);
        requireExpansion(shape, m_form.type, fileBytes);
        return shape;
    }

    PageForm m_form;
    std::size_t m_pages;
    Assembly m_assembly;
    std::size_t m_added = 0;
    bool m_rgb = false;
};

LoadedMatrix readOnePage(ImageFile& image, std::size_t fileBytes, const ReadOptions& options,
                         const Progress& progress) {
    std::vector<ArrayEntry> arrays;
    arrays.reserve(image.pages.size());
    for (const PageForm& form : image.pages) {
        arrays.push_back({fmt::format("page{}", arrays.size() + 1), shapeOf(form).axes(),
                          std::string(nameOf(form.type)), "", 2});
    }
    const std::size_t chosen = chooseArray(arrays, options.variable);
    PageStack stack(image.pages[chosen], 1, fileBytes, options.sliceAxis);
    stack.add(image, chosen, progress);
    LoadedMatrix loaded = stack.finish(image.notes);
    loaded.origin.arrays = std::move(arrays);
    loaded.origin.chosen = chosen;
    return loaded;
}

/// One file is open at a time, however many the folder has.
void forEachImage(const QDir& folder, const QStringList& names, const Progress& progress,
                  const std::function<void(ImageFile&, const QFile&)>& visit) {
    for (const QString& name : names) {
        aboutFile(printable(name.toStdString()), [&] {
            QFile file(folder.filePath(name));
            if (!file.open(QIODevice::ReadOnly)) {
                throw Error(file.errorString().toStdString());
            }
            visit(*openImage(file, progress), file);
        });
    }
}

} // namespace

QStringList imagePatterns() {
    QStringList patterns;
    for (const ImageKind& kind : imageKinds()) {
        patterns << kind.patterns;
    }
    return patterns;
}

bool isImage(QFile& file) {
    return imageKindOf(file) != nullptr;
}

LoadedMatrix readImage(QFile& file, const ReadOptions& options, const Progress& progress) {
    return readPages(*openImage(file, progress), static_cast<std::size_t>(file.size()), options,
                     progress);
}

LoadedMatrix readPages(ImageFile& image, std::size_t fileBytes, const ReadOptions& options,
                       const Progress& progress) {
    const std::vector<PageForm>& pages = image.pages;
    if (std::ranges::count(pages, pages[0]) != std::ssize(pages)) {
        return readOnePage(image, fileBytes, options, progress);
    }
    requireNoChoice(options.variable);
    PageStack stack(pages[0], pages.size(), fileBytes, options.sliceAxis);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        stack.add(image, page, progress);
    }
    return stack.finish(image.notes);
}

LoadedMatrix readImageFolder(const QString& path, const ReadOptions& options,
                             const Progress& progress) {
    requireNoChoice(options.variable);
    const QDir folder(path);
    QStringList names = folder.entryList(imagePatterns(), QDir::Files);
    if (names.isEmpty()) {
        throw Error("this folder holds no PNG, JPEG, PGM or TIFF image");
    }
    QCollator natural(QLocale::English); // the C locale knows no numeric order
    natural.setNumericMode(true);
    std::sort(names.begin(), names.end(), [&](const QString& a, const QString& b) {
        const int order = natural.compare(a, b);
        return order != 0 ? order < 0 : a < b;
    });
    const std::string first = printable(names.first().toStdString());

    std::optional<PageForm> form;
    const auto requireForm = [&](const PageForm& page) {
        if (page != form.value_or(page)) {
            throw Error(fmt::format("it is {}, but {} is {}; the images of a stack must be alike",
                                    describe(shapeOf(page), page.type), first,
                                    describe(shapeOf(*form), form->type)));
        }
        form = page;
    };
    std::size_t pages = 0;
    std::size_t fileBytes = 0;
    forEachImage(folder, names, progress.part(0, 0), [&](ImageFile& image, const QFile& file) {
        progress.report(0);
        std::ranges::for_each(image.pages, requireForm);
        pages += image.pages.size();
        fileBytes += static_cast<std::size_t>(file.size());
    });

    std::vector<std::string> notes{fmt::format(
        "stacked {}, from {} to {}", counted(static_cast<std::size_t>(names.size()), "image"),
        first, printable(names.last().toStdString()))};
    if (const qsizetype others = folder.entryList(QDir::Files).size() - names.size(); others > 0) {
        notes[0] += ", and left out " + counted(static_cast<std::size_t>(others), "other file");
    }
    PageStack stack(form.value(), pages, fileBytes, options.sliceAxis);
    forEachImage(folder, names, {}, [&](ImageFile& image, const QFile& /*file*/) {
        for (std::size_t page = 0; page < image.pages.size(); ++page) {
            stack.add(image, page, progress);
        }
        for (const std::string& note : image.notes) {
            if (std::ranges::find(notes, note) == notes.end()) {
                notes.push_back(note);
            }
        }
    });
    return stack.finish(std::move(notes));
}

} // namespace strideview
