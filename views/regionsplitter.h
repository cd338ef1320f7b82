#pragma once

#include <QSplitter>

namespace sandscope {

/// Divides the window between the trees and the inspector by a share of its width, so that the
/// layout is the same whatever sizes the window has had.
class RegionSplitter final : public QSplitter
{
    Q_OBJECT

public:
    RegionSplitter(QWidget *trees, QWidget *inspector);

    /// The trees' share in percent, or 0 while the user has chosen none.
    int share() const { return m_share; }
    void setShare(int percent);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void divide();

    int m_share = 0;
};

} // namespace sandscope
