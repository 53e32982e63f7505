// The 48 weight products of a GPT-2 pass in our kernels and in oneDNN, with its weights reordered once.
#include "core/engine/packed.h"
#include "tests/benchmarks/timing.h"

#include <QThread>

#include <dnnl.hpp>

using namespace lab;
using namespace lab::test;

namespace {

class OneDnnProduct {
public:
    OneDnnProduct(Matrix& x, Matrix& weights) : m_product(x.rows(), weights.cols())
    {
        using Tag = dnnl::memory::format_tag;
        const auto shape = [](const Matrix& numbers, Tag tag = Tag::ab) {
            return dnnl::memory::desc({numbers.rows(), numbers.cols()}, dnnl::memory::data_type::f32, tag);
        };
#if DNNL_VERSION_MAJOR >= 3
        const dnnl::matmul::primitive_desc chosen(engine(), shape(x), shape(weights, Tag::any), shape(m_product));
#else
        const dnnl::matmul::primitive_desc chosen(
            dnnl::matmul::desc(shape(x), shape(weights, Tag::any), shape(m_product)), engine());
#endif
        dnnl::memory plain(shape(weights), engine(), weights.data());
        dnnl::memory reordered(chosen.weights_desc(), engine());
        dnnl::reorder(plain, reordered).execute(m_stream, plain, reordered);
        m_multiply = dnnl::matmul(chosen);
        m_arguments = {{DNNL_ARG_SRC, {shape(x), engine(), x.data()}},
                       {DNNL_ARG_WEIGHTS, reordered},
                       {DNNL_ARG_DST, {shape(m_product), engine(), m_product.data()}}};
    }

    void run()
    {
        m_multiply.execute(m_stream, m_arguments);
        m_stream.wait();
    }

private:
    static const dnnl::engine& engine()
    {
        static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
        return cpu;
    }

    dnnl::stream m_stream{engine()};
    Matrix m_product;
    dnnl::matmul m_multiply;
    std::unordered_map<int, dnnl::memory> m_arguments;
};

} // namespace

int main()
{
    for (const int tokens : {16, 256}) {
        std::map<int, Matrix> inputs{{768, Matrix::Random(tokens, 768)}, {3072, Matrix::Random(tokens, 3072)}};
        std::vector<Packed> ours;
        std::vector<OneDnnProduct> theirs;
        for (int layer = 0; layer < 12; ++layer) {
            for (const auto& [rows, cols] : {std::pair{768, 2304}, {768, 768}, {768, 3072}, {3072, 768}}) {
                Matrix weights = Matrix::Constant(rows, cols, 0.01F);
                ours.emplace_back(weights);
                theirs.emplace_back(inputs[rows], weights);
            }
        }
        std::array<std::vector<double>, 2> times;
        for (int round = 0; round < 7; ++round) {
            QThread::msleep(50);
            times[0].push_back(millisecondsOf([&] {
                for (const Packed& weights : ours)
                    weights.multiply(inputs[weights.rows()], {});
            }));
            QThread::msleep(50);
            times[1].push_back(millisecondsOf([&] { std::ranges::for_each(theirs, &OneDnnProduct::run); }));
        }
        std::printf("the weight products of %3d tokens: ours %.1f ms, oneDNN %d.%d %.1f ms\n", tokens,
                    percentile(times[0], 0.5), DNNL_VERSION_MAJOR, DNNL_VERSION_MINOR, percentile(times[1], 0.5));
    }
    return 0;
}
