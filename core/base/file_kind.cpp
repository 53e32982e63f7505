#include "core/base/file_kind.h"

#include "core/base/error.h"

namespace lab {

FileKind kindOfFile(QByteArrayView bytes)
{
    using enum FileKind;
    const QByteArrayView start = bytes.first(std::min<qsizetype>(bytes.size(), 4096));
    if (start.startsWith("PK\x03\x04")) { // a ZIP file, whose first names say what it is for
        if (start.contains("[Content_Types]") || start.contains("xl/") || start.contains("opendocument.spreadsheet"))
            return Workbook;
        return start.contains("data.pkl") ? Pickle : start.contains(".npy") ? Npz : Archive;
    }
    if (start.size() > 8 && start.sliced(4).startsWith(QByteArrayView("\0\0\0\0{", 5))) // a length, and then JSON
        return Safetensors;
    if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
        return Pickle;
    return start.startsWith("\x93NUMPY")       ? Npy
        : start.startsWith("GGUF")             ? Gguf
        : start.startsWith("\xD0\xCF\x11\xE0") ? Workbook
                                               : Other;
}

void checkIsText(QByteArrayView bytes, const QString& wanted)
{
    const auto refuse = [&](const QString& kind, const QString& advice) {
        throw Error(tr("this is %1, not %2. %3").arg(kind, wanted, advice));
    };
    const QString openShares = tr("Attention opens with File → Open, or with --model given --matrix shares=FILE");
    const QString saveArray = tr("Save one array with np.save");
    switch (kindOfFile(bytes)) {
    case FileKind::Npy: refuse(tr("a NumPy array (.npy)"), openShares); break;
    case FileKind::Npz: refuse(tr("an archive of NumPy arrays (.npz)"), saveArray); break;
    case FileKind::Safetensors:
        refuse(tr("a safetensors file"), tr("A model opens by its folder.") + u' ' + openShares);
        break;
    case FileKind::Pickle: refuse(tr("a pickle, such as torch.save writes, which can run code"), saveArray); break;
    case FileKind::Gguf: refuse(tr("a model in GGUF"), tr("Only models in safetensors can be run")); break;
    case FileKind::Workbook: refuse(tr("a workbook"), tr("Copy its cells, or save one sheet as CSV")); break;
    case FileKind::Archive: refuse(tr("a ZIP archive"), tr("Unpack it first")); break;
    case FileKind::Other: break;
    }
}

} // namespace lab
