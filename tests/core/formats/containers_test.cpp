// What is particular to HDF5, safetensors and MATLAB's structs, and the formats that are only
// named.

#include "tests/core/formats/binary_files.h"

#include <QtEndian>
#include <zip.h>

namespace strideview::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;

TEST(Hdf5, OpensNoOtherFileAndLoadsNoPlugin) {
    // Each of the first three leads to plain.h5, which lies beside it.
    const auto problem = [](const char* name) {
        return refusalOfFile(fixture("refused.h5"), {name});
    };
    EXPECT_THAT(problem("link"), HasSubstr("a link to another file"));
    EXPECT_THAT(problem("outside"), HasSubstr("stored in another file"));
    EXPECT_THAT(problem("virtual"), HasSubstr("virtual dataset"));
    EXPECT_THAT(problem("alias"), HasSubstr("another name for /link"));
    EXPECT_THAT(problem("lzf"), HasSubstr("filter 32000 (lzf), and plugins are never loaded"));
    EXPECT_THAT(problem("text"), HasSubstr("strings"));
    EXPECT_THAT(problem("table"), HasSubstr("named fields"));
    EXPECT_THAT(problem("none"), HasSubstr("empty"));
}

TEST(Hdf5, AVastDatasetIsRefusedButAPartOfItLoads) {
    EXPECT_THAT(refusalOfFile(fixture("refused.h5"), {"vast"}), HasSubstr("would expand"));
    EXPECT_THAT(refusalOfFile(fixture("refused.h5"), {"crumbs"}), HasSubstr("100,000,000 chunks"));
    const Matrix last =
        load(fixture("refused.h5"), {.variable = "film", .index = {999'999'999}}).matrix;
    EXPECT_EQ(last.shape(), Shape::stack(2, 3, 4));
    EXPECT_EQ(numberAt(last, 23).real, 23);
    EXPECT_THAT(load(fixture("refused.h5"), {.variable = "vast", .index = {5}}).notes,
                testing::Contains(HasSubstr("nothing was ever written")));
}

TEST(Hdf5, NetCdfOpensOnItsVariable) {
    EXPECT_THAT(load(fixture("climate.nc")).notes,
                ElementsAre(HasSubstr("scale_factor 0.5, _FillValue -99"),
                            "this is 'heat'; the file also holds x (4 float32)"));
}

std::string safetensorsBytes(const std::string& header, std::size_t dataBytes) {
    std::string length(8, '\0');
    qToLittleEndian<quint64>(header.size(), length.data());
    return length + header + std::string(dataBytes, '\0');
}

TEST(Safetensors, EveryFloat8ValueBecomesTheSameFloat16) {
    for (const std::string name : {"e4m3", "e5m2"}) {
        const auto valuesOf = [](const std::string& tensor) {
            return realsOf(load(fixture("model.safetensors"), {tensor}).matrix);
        };
        EXPECT_THAT(valuesOf(name), testing::Pointwise(testing::NanSensitiveDoubleEq(),
                                                       valuesOf(name + ".widened")));
    }
}

TEST(Safetensors, RefusalsNameTheCause) {
    const auto problem = [](const std::string& type, const std::string& shape,
                            const std::string& offsets, const std::string& more = "") {
        const std::string header = R"({"a":{"dtype":")" + type + R"(","shape":)" + shape +
                                   R"(,"data_offsets":)" + offsets + "}" + more + "}";
        return refusalOfFile(Scratch().write("a.safetensors", safetensorsBytes(header, 8)));
    };
    EXPECT_EQ(problem("F32", "[2]", "[0,8]"), "(not refused)");
    EXPECT_THAT(problem("F32", "[3]", "[0,8]"),
                HasSubstr("'a' is 3 float32, and is given 8 bytes"));
    EXPECT_THAT(problem("F32", "[4294967296,4294967296]", "[0,0]"), HasSubstr("damaged"));
    EXPECT_THAT(problem("U8", "[1000000000000]", "[0,1000000000000]"), HasSubstr("cut off"));
    EXPECT_THAT(problem("F32", "[-2]", "[0,8]"), HasSubstr("no valid shape"));
    EXPECT_THAT(problem("F32", "[2]", "[8,0]"), HasSubstr("no valid shape"));
    EXPECT_THAT(problem("F32", "[2", "[0,8]"), HasSubstr("JSON"));
    EXPECT_THAT(problem("F4", "[16]", "[0,8]"), HasSubstr("'F4' is not supported"));
    EXPECT_THAT(
        problem("F32", "[2]", "[0,8]", R"(,"b":{"dtype":"U8","shape":[1],"data_offsets":[7,8]})"),
        HasSubstr("overlaps"));
}

TEST(MatlabStruct, OffersItsFields) {
    EXPECT_THAT(refusalOfFile(fixture("struct.mat")),
                HasSubstr("result.image (4 × 6 float32), result.scale (1 × 1 float64)"));
    for (const char* file : {"fields5.mat", "fields7.mat", "fields73.mat"}) {
        EXPECT_THAT(refusalOfFile(fixture(file), {"run.inner"}),
                    HasSubstr("its fields, such as run.inner."));
        EXPECT_THAT(refusalOfFile(fixture(file), {"run.title"}), HasSubstr("string"));
    }
    std::string bytes = contentsOf(fixture("struct.mat"));
    bytes[bytes.find("\4\0\0\0\6\0\0\0"s)] = 5; // rows of the first field
    EXPECT_THAT(refusalOfFile(Scratch().write("a.mat", bytes), {"result.image"}),
                HasSubstr("promises"));
}

TEST(SciPySparse, AVectorLoadsAsOne) {
    const Matrix vector = load(fixture("sparse_vector.npz")).matrix;
    EXPECT_EQ(vector.shape(), Shape::vector(4));
    EXPECT_THAT(realsOf(vector), ElementsAre(1, 0, 2, 0));
}

TEST(ForeignFormats, AreNamedWithAWayToConvertThem) {
    const auto problem = [](const char* name, const std::string& start) {
        return refusalOfFile(Scratch().write(name, start + std::string(20, '\0')));
    };
    EXPECT_THAT(problem("photo.png", "RIFF\n\0\0\0WEBPVP8 "s),
                AllOf(HasSubstr("a WebP image"), HasSubstr("as PNG")));
    EXPECT_THAT(problem("a.gif", "GIF89a"), HasSubstr("a GIF image"));
    EXPECT_THAT(problem("a", "PAR1\x15"), HasSubstr("read_parquet"));
    EXPECT_THAT(problem("a.nc", "CDF\1"), HasSubstr("nccopy"));
    EXPECT_THAT(problem("a.csv.gz", "\x1f\x8b\x08\x08"), HasSubstr("unpack it"));
    EXPECT_THAT(problem("a.nii.gz", "\x1f\x8b\x08\x08"), HasSubstr("NIfTI"));
    EXPECT_THAT(problem("a.xls", "\xd0\xcf\x11\xe0"), HasSubstr("Excel"));
    EXPECT_THAT(problem("a.npy", "\x80\x04\x95\x99"),
                AllOf(HasSubstr("a Python pickle"), HasSubstr("never unpickled")));
    EXPECT_THAT(problem("pytorch_model.bin", "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46"),
                HasSubstr("PyTorch"));
    EXPECT_THAT(refusalOfFile(Scratch().write(
                    "a.h5", "version https://git-lfs.github.com/spec/v1\nsize 5\n")),
                HasSubstr("git lfs pull"));
}

TEST(ForeignFormats, AnArchiveIsKnownByItsMembers) {
    const auto problem = [](const char* member) {
        const Scratch scratch;
        zip_t* archive = zip_open(scratch.path("a.bin").c_str(), ZIP_CREATE, nullptr);
        zip_file_add(archive, member, zip_source_buffer(archive, "x", 1, 0), 0);
        zip_close(archive);
        return refusalOfFile(scratch.path("a.bin"));
    };
    EXPECT_THAT(problem("model/data.pkl"),
                AllOf(HasSubstr("PyTorch"), HasSubstr("never unpickled")));
    EXPECT_THAT(problem("xl/workbook.xml"), AllOf(HasSubstr("Excel"), HasSubstr("as CSV")));
    EXPECT_THAT(problem("model.weights.h5"), HasSubstr("Keras"));
    EXPECT_THAT(problem("table.csv"), HasSubstr("unpack it"));
}

TEST(ForeignFormats, TextIsReadWhateverItsNameOrTitle) {
    const Scratch scratch;
    EXPECT_THAT(realsOf(load(scratch.write("a.xls", "PAR1\tGIF89a\n1\t2\n")).matrix),
                ElementsAre(1, 2));
    EXPECT_THAT(realsOf(load(scratch.write("a.xls", "\xff\xfe"
                                                    "7\0\n\0"s))
                            .matrix),
                ElementsAre(7));
    EXPECT_THAT(refusalOfFile(scratch.write("a.xls", "1,2\n3,x\n5,6\n")), HasSubstr("line 2"));
}

} // namespace
} // namespace strideview::test
