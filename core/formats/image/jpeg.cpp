#include "core/base/error.h"
#include "core/base/host_memory.h"
#include "core/formats/image/image_file.h"

#include <QFile>
#include <cstdio>
#include <cstring>
#include <jpeglib.h>
// Needs the configuration that jpeglib.h brings.
#include <jerror.h>

namespace strideview {
namespace {

/// Each scan of a progressive image costs a pass over all of it. Encoders write about ten.
constexpr int mostScans = 100;

// Exceptions take the place of the longjmp that libjpeg expects of its callbacks.

[[noreturn]] void fail(j_common_ptr decoder) {
    if (decoder->err->msg_code == JERR_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    std::array<char, JMSG_LENGTH_MAX> message{};
    decoder->err->format_message(decoder, message.data());
    throw Error(std::string("the JPEG image is damaged, cut off or of a rare kind: ") +
                message.data());
}

/// Where data is missing, libjpeg only warns, and makes up grey pixels.
void warn(j_common_ptr decoder, int level) {
    const int code = decoder->err->msg_code;
    const bool harmless = code == JWRN_ADOBE_XFORM || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_EXTRANEOUS_DATA || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        fail(decoder);
    }
}

class JpegFile : public ImageFile {
public:
    ~JpegFile() override { jpeg_destroy_decompress(&m_decoder); }

    void readHeader(const QFile& file) {
        m_stream.reset(std::fopen(QFile::encodeName(file.fileName()), "rbe"));
        if (!m_stream) {
            throw Error(std::strerror(errno));
        }
        m_decoder.err = jpeg_std_error(&m_errors);
        m_errors.error_exit = fail;
        m_errors.emit_message = warn;
        jpeg_create_decompress(&m_decoder);
        jpeg_stdio_src(&m_decoder, m_stream.get());
        jpeg_read_header(&m_decoder, TRUE);
        jpeg_calc_output_dimensions(&m_decoder);
        pages = {{m_decoder.output_height, m_decoder.output_width,
                  static_cast<std::size_t>(m_decoder.output_components)}};
        rgb = m_decoder.out_color_space == JCS_RGB;
    }

    void read(std::size_t /*page*/, const PixelSink& sink, const Progress& progress) override {
        const PageForm& form = pages[0];
        if (jpeg_has_multiple_scans(&m_decoder) != FALSE) {
            requireHostBytes(form.rows * form.columns * form.channels * (1 + sizeof(JCOEF)),
                             "a progressive JPEG image of this size");
        }
        m_progress = progress;
        m_monitor.progress_monitor = watchScans;
        m_decoder.client_data = this;
        m_decoder.progress = &m_monitor;
        jpeg_start_decompress(&m_decoder);
        m_decoder.progress = nullptr;
        std::vector<JSAMPLE> samples(form.columns * form.channels);
        for (std::size_t row = 0; row < form.rows; ++row) {
            JSAMPROW start = samples.data();
            jpeg_read_scanlines(&m_decoder, &start, 1);
            sink({reinterpret_cast<const std::byte*>(start), row, form.columns, form.channels});
        }
    }

private:
    struct Close {
        void operator()(std::FILE* stream) const { std::fclose(stream); }
    };

    static void watchScans(j_common_ptr decoder) {
        const auto* self = static_cast<const JpegFile*>(decoder->client_data);
        if (self->m_decoder.input_scan_number > mostScans) {
            throw Error("the JPEG image has more scans than the limit of " +
                        std::to_string(mostScans));
        }
        self->m_progress.report(0);
    }

    std::unique_ptr<std::FILE, Close> m_stream;
    jpeg_error_mgr m_errors{};
    jpeg_progress_mgr m_monitor{};
    jpeg_decompress_struct m_decoder{};
    Progress m_progress;
};

} // namespace

std::unique_ptr<ImageFile> openJpeg(QFile& file) {
    auto image = std::make_unique<JpegFile>();
    image->readHeader(file);
    return image;
}

} // namespace strideview
