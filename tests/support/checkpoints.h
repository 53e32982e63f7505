// Checkpoints for tests, and their comparison with the numbers of Hugging Face transformers.
#pragma once

#include "tests/support/scenes.h"

#include <QTemporaryDir>

namespace lab::test {

/// A copy of a tiny checkpoint of tests/fixtures/models, with its tokenizer, in a folder whose path has a space.
class TinyModel {
public:
    explicit TinyModel(const QString& name, const QString& tokenizer = {});

    const QString& folder() const { return m_folder; }
    QString file(const QString& name) const { return m_folder + u'/' + name; }
    Scene scene(const QString& text = "the cat sat") const { return {.model = m_folder, .text = text}; }
    /// Replaces some bytes of one of its files. Throws an Error if they aren't there.
    void replace(const QString& name, const QByteArray& before, const QByteArray& after) const;
    /// Sets keys of config.json, given as JSON members with ' for ".
    void configure(QByteArray members) const;
    /// Gives it a ChatML template.
    void makeItChat() const;

    static QStringList names();

private:
    QTemporaryDir m_root;
    QString m_folder;
};

struct Agreement {
    double shares = 0;             ///< the largest difference in any layer
    double sharesPastRounding = 0; ///< the same, less one step of a float at the head's largest score
    double logits = 0;             ///< also in what a classifier shows for each label
    int heads = 0;                 ///< how many were compared
    bool sameTokens = true;
};

/// Runs the cases in `references` (cases.json and expected.safetensors) on a model.
Agreement compareWithReference(const QString& model, const QString& references);

} // namespace lab::test
