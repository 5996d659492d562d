"""The words by which exports mark a row or a column as something other than plain data."""

import re

# No payee or product has one of these as its whole name, as it may have Total or Sum.
_ONLY_TOTALS = (
    r"(?:sub|sous|grand)[- ]?tota(?:l|le|al)|(?:zwischen|gesamt|end)summe|gesamtergebnis|итого"
)
_IN_ASIA = r"[合总總小共累] ?[计計]|总和|总额|[합소총]계"
_TOTALS = (
    rf"\b(?:{_ONLY_TOTALS}|tota(?:l|ls|le|li|lt|ux|al)|sum|somme|summ?a|summe|razem"
    r"|(?:ins)?gesamt(?:betrag)?|yhteensä|toplam|celkem|spolu|összesen|i alt|ukupno|jumlah"
    rf"|всего|σύνολο|المجموع|tổng cộng)\b|{_IN_ASIA}"
)
TOTAL = re.compile(rf"(?i){_TOTALS}|^(?:over)?all$")
ENDS_IN_TOTAL = re.compile(rf"(?i)(?:{_TOTALS})\W*$")  # Daily total, but not Total Wine
ONLY_TOTAL = re.compile(rf"(?i)(?:{_ONLY_TOTALS}|{_IN_ASIA})\W*")
# These name ordinary rows as often as totals, so only the figures can tell.
PERHAPS_TOTAL = re.compile(
    r"(?i)^(?:net|balance|saldo|soma|übertrag|world|全国|全部)\W*$|\b(?:ergebnis|result)$|汇总$|集計$"
)
STATISTIC = re.compile(
    r"(?i)(?:average|avg|mean|median|(?:record |row )?count|rows|records|min|maximum|minimum"
    r"|durchschnitt|mittelwert|moyenne|promedio|平均值?)\W*"
)

_AS_OF = r"(?: (?:as (?:of|at)|on|at|am|vom|au))?[\W\d]*"
OPENING_BALANCE = re.compile(
    r"(?i)(?:(?:opening|beginning|starting|previous) balance|(?:balance )?(?:brought forward|b/f)"
    r"|balance forward|(?:anfangs|eröffnungs|begin)saldo|alter (?:saldo|kontostand)"
    r"|anfangsbestand|solde (?:initial|précédent)|ancien solde|saldo (?:inicial|anterior|iniziale)"
    rf"|[期年月]初余额|上[期年月](?:结转|余额)|承前页|前月繰越){_AS_OF}"
)
CLOSING_BALANCE = re.compile(
    r"(?i)(?:(?:closing|ending|final) balance|(?:balance )?(?:carried forward|c/f)"
    r"|(?:end|schluss|eind)saldo|neuer (?:saldo|kontostand)|endbestand|solde final|nouveau solde"
    rf"|saldo finale?|[期年月]末余额|结转下[期年月]|过次页|次月繰越){_AS_OF}"
)

# The names of columns.
DIRECTION = re.compile(
    r"(?i)(?:dr\W*cr|cr\W*dr|d/c|c/d|debit\W*credit|credit\W*debit|af\W*bij|soll\W*haben|s/h"
    r"|收/?支|借/?贷)\W*(?:indicator|kennzeichen|类型|标志|方向)?"
)
REMARKS = re.compile(r"(?i)(?:note|comment|remark|memo)s?|bemerkung|notiz|备注")
CURRENCY = re.compile(
    r"(?i)(?<![a-z])(?:currency|ccy|curr?|währung|devise|moneda|moeda|valuta|waluta)(?![a-z])|币种|货币"
)
UNIT = re.compile(r"(?i)unit(?: of measure(?:ment)?)?|uom|einheit|unité|unidad|计量单位")
CUMULATIVE = re.compile(
    r"(?i)cumul|kumul|acumul|running|(?<![a-z])(?:cum|[ymq]td)(?![a-z])|to[ _-]?date|so far"
    r"|odometer|meter reading|zählerstand|累计|累計"
)
RUNNING = re.compile(
    rf"{CUMULATIVE.pattern}|balance|(?<![a-z])bal\b|saldo|solde|bestand|kontostand|余额|结余|残高"
)

# The cells of a column.
SIDE = re.compile(r"(?i)debit|credit|dr|cr|income|expense|deposit|withdrawal|soll|haben|收入|支出")
CURRENCY_NAME = re.compile(
    r"(?i)(?:\w+ )?(?:dollar|euro|pound|sterling|franc|yen|yuan|rupee|peso|kron[ae]r?|kronor"
    r"|z[lł]oty)s?|人民币|[美欧日港]元|港币|英镑"
)
PART = re.compile(r"(?i)\W*(?:(?:of which|thereof|davon|darunter|dont|di cui|waarvan)\b|其中)")
REGION = re.compile(
    r"(?i)(?:(?:north|south|east|west|central|latin|sub-saharan)(?:ern)? )?"
    r"(?:(?<!south )africa|americas|(?<= )america|asia(?:.pacific)?|europe|oceania)"
    r"|eu[ -]?\d*|european union|euro ?(?:area|zone)"
    r"|oecd|opec|g7|g20|emea|apac"
)
WHOLE = re.compile(
    r"(?i)(?:(?:the )?(?:world(?:wide)?|global|overall|combined|consolidated|national|nationwide"
    r"|(?:company|group|state|city|country)[ -]?wide|welt(?:weit)?|monde|mundo|mundial|ensemble"
    rf"|全国|全球|世界|全部|全省|全市|全体)|{REGION.pattern.removeprefix('(?i)')}"
    r"|(?:all|whole|entire|alle|tous|todos)(?: [\w-]+){0,2})(?: ?\(.*\))?\W*"
)
