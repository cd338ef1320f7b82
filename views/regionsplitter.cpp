#include "views/regionsplitter.h"

#include <algorithm>

namespace sandscope {

RegionSplitter::RegionSplitter(QWidget *trees, QWidget *inspector)
{
    setChildrenCollapsible(false);
    setHandleWidth(6);
    addWidget(trees);
    addWidget(inspector);
    connect(this, &QSplitter::splitterMoved, this,
            [this](int position) { m_share = qRound(100.0 * position / width()); });
}

void RegionSplitter::setShare(int percent)
{
    m_share = percent > 0 && percent < 100 ? percent : 0;
    divide();
}

void RegionSplitter::resizeEvent(QResizeEvent *event)
{
    QSplitter::resizeEvent(event);
    divide();
}

void RegionSplitter::divide()
{
    // Once the trees' usual columns fit, more room is of more use to the inspector.
    constexpr int EnoughForTheTrees = 700;
    const int usual = std::clamp(EnoughForTheTrees, width() * 40 / 100, width() * 54 / 100);
    const int trees = m_share > 0 ? width() * m_share / 100 : usual;
    setSizes({trees, contentsRect().width() - handleWidth() - trees});
}

} // namespace sandscope
