#include "views/explain/citedtext.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/domain/citations.h"

#include <QTextCursor>
#include <QTextDocument>

namespace sandscope {

QString conversationText(const Explanation &explanation)
{
    const Explanation::Own &own = *explanation.own;
    QStringList turns;
    for (const Turn &turn : own.earlier + QList<Turn>{{own.question, explanation.text}}) {
        const QString question =
            turn.question.isEmpty() ? QString() : Tr::tr("**You asked:** %1").arg(turn.question);
        turns << joined({question, withUnknownCitationsMarked(turn.answer, own.evidence.size())},
                        "\n\n");
    }
    return turns.join(u"\n\n---\n\n");
}

// inertMarkdown() has disarmed every link but those to the web, so the model cannot forge these.
void linkCitations(QTextDocument &document, const QList<Evidence> &evidence, const QColor &colour)
{
    QTextCursor cursor(&document);
    for (const Citation &citation : citationsIn(document.toPlainText(), evidence.size())) {
        if (!citation.isKnown())
            continue;
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref("evidence:" + QString::number(citation.index));
        link.setForeground(colour);
        link.setFontUnderline(true);
        link.setToolTip(plainToolTip(clipped(evidence.at(citation.index).text, 400)));
        cursor.setPosition(int(citation.position));
        cursor.setPosition(int(citation.position + citation.id.size()), QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(link);
    }
}

std::optional<Evidence> citedBy(const QUrl &link, const QList<Evidence> &evidence)
{
    if (link.scheme() != u"evidence")
        return std::nullopt;
    return evidence.value(link.path().toInt());
}

} // namespace sandscope
