#include "models/core/stringfinder.h"

#include <algorithm>
#include <numeric>
#include <queue>

namespace sandscope {
namespace {

constexpr qsizetype EndingLength = 6;

/// The last letters of a text that is read a letter at a time.
class Ending
{
public:
    void add(char16_t letter) { m_letters = (m_letters << 8) | (letter & 0xff); }

    /// Its two bits in the filter.
    size_t first() const { return size_t(hash() >> 52); }
    size_t second() const { return size_t(hash() >> 40) & 0xfff; }

private:
    quint64 hash() const
    {
        constexpr quint64 Kept = (quint64(1) << (8 * EndingLength)) - 1;
        return (m_letters & Kept) * 0x9e3779b97f4a7c15;
    }

    quint64 m_letters = 0;
};

} // namespace

StringFinder::StringFinder(QStringList strings, Qt::CaseSensitivity sensitivity)
    : m_strings(std::move(strings))
    , m_ignoresCase(sensitivity == Qt::CaseInsensitive)
{
    for (const QString &string : std::as_const(m_strings)) {
        if (string.size() < EndingLength) {
            m_endings.set();
            return;
        }
        Ending ending;
        for (const QChar letter : QStringView(string).last(EndingLength))
            ending.add(folded(letter));
        m_endings.set(ending.first()).set(ending.second());
    }
}

void StringFinder::find(QStringView text, const Visitor &visit) const
{
    if (!mayOccurIn(text))
        return;
    std::call_once(m_built, [this] { build(); });
    int state = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        state = next(state, folded(text[at]));
        if (const int match = m_states[size_t(state)].match; match >= 0)
            visit(match, at + 1);
    }
}

char16_t StringFinder::folded(QChar letter) const
{
    const char16_t code = letter.unicode();
    if (m_ignoresCase && code >= u'A' && code <= u'Z')
        return char16_t(code - u'A' + u'a');
    return code == u'+' ? u' ' : code;
}

bool StringFinder::mayOccurIn(QStringView text) const
{
    Ending ending;
    for (const QChar letter : text) {
        ending.add(folded(letter));
        if (m_endings[ending.first()] && m_endings[ending.second()])
            return true;
    }
    return false;
}

// Breadth first over the sorted strings, of which those that share a state form a range.
void StringFinder::build() const
{
    const auto fold = [this](QChar letter) { return folded(letter); };
    std::vector<int> order(size_t(m_strings.size()));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](int left, int right) {
        return std::ranges::lexicographical_compare(m_strings.at(left), m_strings.at(right), {},
                                                    fold, fold);
    });

    struct Range
    {
        std::vector<int>::iterator begin;
        std::vector<int>::iterator end;
        qsizetype depth = 0;
    };
    std::queue<Range> ranges;
    ranges.push({order.begin(), order.end(), 0});
    m_states.emplace_back();
    for (size_t parent = 0; !ranges.empty(); ++parent, ranges.pop()) {
        const Range range = ranges.front();
        const auto goesOn = [&](int index) { return m_strings.at(index).size() > range.depth; };
        const auto letterOf = [&](int index) { return fold(m_strings.at(index).at(range.depth)); };
        m_states[parent].firstChild = int(m_states.size());
        for (auto from = std::find_if(range.begin, range.end, goesOn); from != range.end;) {
            State child{.letter = letterOf(*from)};
            child.fallback = parent == 0 ? 0 : next(m_states[parent].fallback, child.letter);
            const bool isWhole = m_strings.at(*from).size() == range.depth + 1;
            child.match = isWhole ? *from : m_states[size_t(child.fallback)].match;
            m_states.push_back(child);
            ++m_states[parent].childCount;
            const auto to = std::ranges::upper_bound(from, range.end, child.letter, {}, letterOf);
            ranges.push({std::exchange(from, to), to, range.depth + 1});
        }
    }
}

int StringFinder::next(int state, char16_t letter) const
{
    for (;;) {
        const State &current = m_states[size_t(state)];
        const auto begin = m_states.begin() + current.firstChild;
        const auto end = begin + current.childCount;
        const auto child = std::ranges::lower_bound(begin, end, letter, {}, &State::letter);
        if (child != end && child->letter == letter)
            return int(child - m_states.begin());
        if (state == 0)
            return 0;
        state = current.fallback;
    }
}

} // namespace sandscope
