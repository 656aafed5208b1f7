#include "core/formats/foreign_formats.h"

#include "core/base/error.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

struct ForeignFormat {
    const char* name;
    const char* advice;
    /// A regular expression for its first bytes, or null.
    const char* start = nullptr;
    /// Patterns for the file's name, or null.
    const char* suffixes = nullptr;
    /// A regular expression for a member's name if it is a zip archive, or null.
    const char* member = nullptr;
};

constexpr const char* asPng = "save it as PNG, as 'convert FILE out.png' of ImageMagick does";
constexpr const char* asCsv =
    "save the sheet as CSV, or copy its cells and paste them into the window";
constexpr const char* unpackIt = "unpack it, and open what it holds";

const std::vector<ForeignFormat>& foreignFormats() {
    static const std::vector<ForeignFormat> formats{
        {"a PyTorch file",
         "it holds a pickle, which could run code and is never unpickled. If you trust it, save a "
         "tensor with numpy.save('out.npy', tensor.detach().cpu().float().numpy()), or a state "
         "dict with safetensors.torch.save_file",
         R"(\x80\x02\x8a\x0a\x6c\xfc\x9c\x46)", "*.pt *.pth *.ckpt", R"((.*/)?data\.pkl)"},
        {"a Python pickle",
         "it could run code, and is never unpickled. If you trust it, load it in Python and save "
         "the array with numpy.save",
         R"(\x80[\x04\x05]\x95...\0{5}|\x80[\x02\x03](c\w+[.\n]|[\]}]q\0)|(\([dl]p\d\n.*)?cnumpy[\w.]*\n)",
         "*.pkl *.pickle *.joblib"},
        {"an Excel workbook", asCsv, nullptr, "*.xls *.xlsx *.xlsm *.xlsb", R"(xl/workbook\..*)"},
        {"an OpenDocument file", asCsv, nullptr, "*.ods", R"(content\.xml)"},
        {"a Keras archive", "unzip it, and open its model.weights.h5", nullptr, nullptr,
         R"(model\.weights\.h5)"},
        {"a WebP image", asPng, "RIFF....WEBP"},
        {"a GIF image", asPng, "GIF8[79]a"},
        {"a BMP image", asPng, R"(BM....\0{4}..\0\0[\x0c\x28\x34\x38\x6c\x7c]\0{3})"},
        {"a HEIF or AVIF image", asPng, R"(\0\0..ftyp(hei[cx]|m[is]f1|avi[fs]))"},
        {"a JPEG 2000 or JPEG XL image", asPng, R"(\0\0\0\x0c(jP  |JXL )|\xff\x4f\xff\x51)",
         "*.jxl"},
        {"an OpenEXR image",
         "save it as a TIFF of floats, as 'oiiotool FILE -d float -o out.tif' does",
         R"(\x76\x2f\x31\x01)"},
        {"a video",
         "save its frames into a folder, as 'ffmpeg -i FILE frames/%d.png' does, and open that",
         R"(\0\0..ftyp|RIFF....AVI |\x1a\x45\xdf\xa3)"},
        {"a Parquet table", "convert it with pandas.read_parquet(FILE).to_csv('out.csv')",
         R"(PAR1\x15)", "*.parquet"},
        {"an Arrow or Feather table", "convert it with pandas.read_feather(FILE).to_csv('out.csv')",
         R"(ARROW1\0\0)"},
        {"a classic netCDF file", "convert it with 'nccopy -k nc4 FILE out.nc'",
         R"(CDF[\x01\x02\x05])"},
        {"an HDF4 file", "convert it with h4toh5", R"(\x0e\x03\x13\x01)"},
        {"a FITS file", "convert it with numpy.save('out.npy', astropy.io.fits.getdata(FILE))",
         "SIMPLE  = "},
        {"a DICOM file", "convert it with numpy.save('out.npy', pydicom.dcmread(FILE).pixel_array)",
         ".{128}DICM"},
        {"a NIfTI volume", "convert it with numpy.save('out.npy', nibabel.load(FILE).get_fdata())",
         R"(.{344}n\+1\0|.{4}n\+2\0)", "*.nii *.nii.gz"},
        {"a GGUF model", "read a tensor with gguf.GGUFReader, and save it with numpy.save",
         R"(GGUF.\0\0)"},
        {"an ONNX model",
         "read a tensor with onnx.numpy_helper.to_array, and save it with numpy.save", nullptr,
         "*.onnx"},
        {"a file of R", "save the matrix with write.csv", R"(RD[XA]\d\n)", "*.rds *.rdata *.rda"},
        {"a binary file of Octave", "save it again with save -v7", "Octave-1-[LB]"},
        {"an SQLite database", "export a table as CSV", R"(SQLite format 3\0)"},
        {"a PDF document", "copy the table's cells and paste them into the window", R"(%PDF-\d)"},
        {"a compressed file or an archive", unpackIt,
         R"(\x1f\x8b\x08[\0\x08]|BZh\d1AY|\xfd7zXZ\0|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar)"}};
    return formats;
}

[[noreturn]] void refuseFormat(const ForeignFormat& format) {
    throw Error(
        fmt::format("this is {}, which Strideview does not read; {}", format.name, format.advice));
}

/// Bytes are matched as the characters of the same numbers.
bool startsWithPattern(const QString& text, const char* pattern) {
    return pattern != nullptr && QRegularExpression(QString("\\A(?:%1)").arg(pattern),
                                                    QRegularExpression::DotMatchesEverythingOption)
                                     .match(text)
                                     .hasMatch();
}

QString firstBytesOf(QFile& file) {
    file.seek(0);
    return QString::fromLatin1(file.peek(4096));
}

} // namespace

void refuseForeignContents(QFile& file) {
    const QString head = firstBytesOf(file);
    for (const ForeignFormat& format : foreignFormats()) {
        if (startsWithPattern(head, format.start)) {
            if (format.advice == unpackIt) {
                refuseForeignName(file); // R and NIfTI compress their files
            }
            refuseFormat(format);
        }
    }
}

void refuseForeignName(QFile& file) {
    // Many programs export text, UTF-16 too, under the suffix of a workbook.
    const QString head = firstBytesOf(file);
    if (!head.contains(QChar(0)) || startsWithPattern(head, R"(\xff\xfe|\xfe\xff)")) {
        return;
    }
    for (const ForeignFormat& format : foreignFormats()) {
        if (format.suffixes != nullptr &&
            QDir::match(format.suffixes, QFileInfo(file).fileName())) {
            refuseFormat(format);
        }
    }
}

void refuseForeignArchive(const std::vector<std::string>& members) {
    for (const ForeignFormat& format : foreignFormats()) {
        if (format.member == nullptr) {
            continue;
        }
        const QRegularExpression telling(
            QRegularExpression::anchoredPattern(QString(format.member)));
        if (std::ranges::any_of(members, [&](const std::string& name) {
                return telling.match(QString::fromStdString(name)).hasMatch();
            })) {
            refuseFormat(format);
        }
    }
    throw Error(fmt::format("this zip archive holds no .npy array; {}", unpackIt));
}

void refuseGitPointer(QFile& file) {
    if (file.peek(32).startsWith("version https://git-lfs")) {
        throw Error("this is Git LFS's pointer to the file, not the file itself; fetch it with "
                    "'git lfs pull'");
    }
}

} // namespace strideview
