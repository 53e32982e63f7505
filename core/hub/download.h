// Fetching a model from the Hugging Face hub into the cache.
#pragma once

#include "core/hub/store.h"

#include <QObject>

#include <limits>

namespace lab {

/// Fetches whatever the cache lacks of a model's config, tokenizer and safetensors weights, on the events of the thread
/// that made it. Destroying it cancels it silently.
///
/// The last signal is `finished`, `failed` or `exceeded`. All come from the event loop, so they can be connected after
/// it is made, and a slot may delete it.
class Download : public QObject {
    Q_OBJECT

public:
    /// It starts by itself. An empty revision means "main".
    Download(const QString& name, const QString& revision, QObject* parent = nullptr,
             const hub::Connect& connect = hub::theHub(), qint64 allowedBytes = std::numeric_limits<qint64>::max());

Q_SIGNALS:
    /// The fraction is of the whole download, and never falls.
    void progressed(const QString& what, double fraction);
    /// The notice is usually empty.
    void finished(const QString& folder, const QString& notice);
    void failed(const QString& message);
    /// The files are larger than was allowed, so the large ones weren't fetched.
    void exceeded(qint64 bytes);

private:
    hub::Async<> run(QString name, QString revision, hub::Connect connect, qint64 allowedBytes);
    template <class Signal, class... Arguments>
    void emitLater(Signal signal, const Arguments&... arguments);

    hub::Async<> m_running;
};

} // namespace lab
