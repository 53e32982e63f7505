// Fetching a model from the Hugging Face hub into the cache.
#pragma once

#include "core/hub/async.h"
#include "core/hub/environment.h"

#include <QObject>

namespace lab {

/// Fetches whatever the cache lacks, or has damaged, of a model's config, tokenizer and safetensors weights, on the
/// events of the thread that made it. Destroying it cancels it silently, and the next download goes on from where this
/// one stopped.
///
/// The last signal is `finished` or `failed`. All come from the event loop, so they can be connected after it is made,
/// and a slot may delete it.
class Download : public QObject {
    Q_OBJECT

public:
    /// It starts by itself. An empty revision means "main".
    Download(const QString& name, const QString& revision, QObject* parent = nullptr,
             const hub::Timeouts& timeouts = hub::Timeouts::fromEnvironment());

Q_SIGNALS:
    /// The fraction is of the whole download, and never falls.
    void progressed(const QString& what, double fraction);
    /// The notice is usually empty.
    void finished(const QString& folder, const QString& notice);
    void failed(const QString& message);

private:
    hub::Async<> run(QString name, QString revision, hub::Timeouts timeouts);
    template <class Signal, class... Arguments>
    void emitLater(Signal signal, const Arguments&... arguments);

    hub::Async<> m_running;
};

} // namespace lab
