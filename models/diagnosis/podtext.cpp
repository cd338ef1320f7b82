#include "models/diagnosis/podtext.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

/// Kubernetes cuts the message of an event at 1 KiB.
constexpr qsizetype LongestLine = 4000;

qsizetype indentOf(const QString &line)
{
    const auto isText = [](QChar c) { return !c.isSpace(); };
    return std::ranges::find_if(line, isText) - line.begin();
}

QString unescaped(QString text)
{
    return text.replace("\\\"", "\"")
        .replace("\\n", "\n")
        .replace("\\t", "\t")
        .replace("\\u003c", "<")
        .replace("\\u003e", ">")
        .replace("\\u0026", "&");
}

/// A line for each member of the JSON in `line`, indented by its depth.
QStringList jsonMembers(const QString &line)
{
    QStringList members;
    qsizetype depth = 0;
    qsizetype start = 0;
    bool inString = false;
    const QString margin = line.left(std::min<qsizetype>(indentOf(line), 80));
    for (qsizetype i = 0; i <= line.size(); ++i) {
        const QChar c = i < line.size() ? line.at(i) : QChar();
        if (i == line.size() || (!inString && QStringView(u",{}[]").contains(c))) {
            const QString member = line.sliced(start, i - start).trimmed();
            if (!member.isEmpty())
                members += (margin + QString(depth, u' ') + unescaped(member)).split(u'\n');
            depth += qsizetype(c == u'{' || c == u'[') - qsizetype(c == u'}' || c == u']');
            depth = std::clamp<qsizetype>(depth, 0, 40);
            start = i + 1;
        } else if (c == u'\\' && i + 1 < line.size()) {
            ++i;
        } else if (c == u'"') {
            inString = !inString;
        }
    }
    return members;
}

/// The lines of `text`, with JSON taken apart and YAML's folded messages put together.
QStringList logicalLines(const QString &text)
{
    static const QRegularExpression json(R"(^\s*(?:[\[{]+\s*)?"[\w./-]+"\s*:|: \[?\{"\w+":)");
    static const QRegularExpression message(R"(^[\s-]*+(?=(?:message|note):))");
    QStringList lines;
    qsizetype foldedBeyond = -1;
    for (const QString &line : text.split(u'\n')) {
        if (foldedBeyond >= 0 && indentOf(line) > foldedBeyond) {
            lines.last() += u' ' + unescaped(line.trimmed());
            continue;
        }
        foldedBeyond = message.match(line).capturedEnd();
        if (line.contains(json))
            lines += jsonMembers(line);
        else
            lines += QString(line).replace("\\\"", "\"");
    }
    return lines;
}

/// Follows which pod and container the text is about.
class Reader
{
public:
    std::optional<PodLine> read(const QString &line)
    {
        if (line.trimmed().isEmpty() || isAuthored(line))
            return std::nullopt;
        followPod(line);
        return PodLine{line.trimmed(), m_pod, followContainer(line)};
    }

private:
    bool isAuthored(const QString &line)
    {
        static const QRegularExpression heading(
            R"(^[\s*-]*+"?(?:description|labels|annotations|env|environment|args|command)[*"]*:)",
            QRegularExpression::CaseInsensitiveOption);
        if (m_authoredBeyond >= 0 && indentOf(line) > m_authoredBeyond)
            return true;
        const bool opens = line.contains(heading);
        const qsizetype dash = line.trimmed().startsWith(u"- ") ? 2 : 0;
        m_authoredBeyond = opens ? indentOf(line) + dash : -1;
        return opens;
    }

    void followPod(const QString &line)
    {
        static const QRegularExpression described(R"(^Name:\s+(\S+))");
        static const QRegularExpression named(
            R"(\b[Pp]od/([a-z0-9][a-z0-9.-]*+)|(?<![\w.:-])()"
            R"([a-z][a-z0-9.-]{0,250}-(?=[a-z]*\d)[a-z0-9]{4,10}-[a-z0-9]{5})(?![\w:/@-]))");
        static const QRegularExpression heading(R"(^(?:#|\W*(?:\w+ )?[Ee]vents\b))");
        if (const QRegularExpressionMatch match = described.match(line); match.hasMatch()) {
            m_pod = match.captured(1);
            m_inDescription = true;
            return;
        }
        if (line.startsWith(u'#') || line.startsWith(u"NAME") || line.startsWith(u"LAST SEEN"))
            m_inDescription = false;
        const QRegularExpressionMatch match = named.match(line);
        // A description also names its node and its volumes, which can look like pods.
        if (match.hasMatch() && (!m_inDescription || match.lastCapturedIndex() == 1)) {
            if (!line.contains(u"node", Qt::CaseInsensitive)
                || line.contains(u"pod", Qt::CaseInsensitive)
                || match.capturedStart() < line.indexOf(u"node", 0, Qt::CaseInsensitive))
                m_pod = match.captured(match.lastCapturedIndex());
        } else if (!m_inDescription && line.contains(heading)) {
            m_pod.clear();
        }
    }

    QString followContainer(const QString &line)
    {
        static const QRegularExpression section(R"(^  ([a-z0-9][a-z0-9-]*):\s*$)");
        static const QRegularExpression named(
            R"re((?|ontainers\{([a-z0-9-]+)\}|\b[Cc]ontainer(?:=|: | ["`'])([a-z0-9-]+))re"
            R"re(|(?:restarting failed c|\bC)ontainer (?!image\b|in\b)([a-z0-9-]+)))re");
        if (indentOf(line) == 0)
            m_container.clear();
        const QRegularExpressionMatch opened = section.match(line);
        if (m_inDescription && opened.hasMatch())
            m_container = opened.captured(1);
        return m_container.isEmpty() ? named.match(line).captured(1) : m_container;
    }

    QString m_pod;
    QString m_container;
    bool m_inDescription = false;
    qsizetype m_authoredBeyond = -1;
};

} // namespace

QList<PodLine> readPodText(const QString &text)
{
    Reader reader;
    QList<PodLine> lines;
    for (const QString &line : logicalLines(text)) {
        // Prose may hold a whole report on one line.
        for (qsizetype at = 0; at < line.size(); at += LongestLine) {
            if (const std::optional<PodLine> read = reader.read(line.mid(at, LongestLine + 200)))
                lines.append(*read);
        }
    }
    return lines;
}

} // namespace sandscope
