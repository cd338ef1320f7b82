#pragma once

#include "views/common/icons.h"

#include <QLabel>

// QLabel guesses whether its text is HTML. These never do.
namespace sandscope {

class PlainLabel : public QLabel
{
    Q_OBJECT

public:
    enum Option { Wrapped = 1, Muted = 2, Bold = 4, Elided = 8 };
    Q_DECLARE_FLAGS(Options, Option)

    explicit PlainLabel(const QString &text = {}, Options options = {});

    void setOptions(Options options);
    /// Hides the label while it has nothing to say.
    void showText(const QString &text);
    void scaleFont(qreal factor);

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Options m_options;
};

/// A mark that follows the palette and the font.
class MarkLabel final : public QWidget
{
    Q_OBJECT

public:
    void setMark(std::optional<Mark> mark);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    std::optional<Mark> m_mark;
};

/// Draws what an empty view has to say in its middle.
void paintPlaceholder(QWidget &viewport, const QString &title, const QString &hint);

} // namespace sandscope

Q_DECLARE_OPERATORS_FOR_FLAGS(sandscope::PlainLabel::Options)
