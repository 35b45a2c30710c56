"""Lemmas that bear on an event's attributes. The classifier learns how far each kind reaches."""

_KINDS = {
    "not": "not n't n’t never neither nor",
    "no": "no none nobody nothing",
    "without": "without instead rather",
    "nearly": "nearly almost barely narrowly",
    "deny": "deny denial dispute refute false falsely untrue",
    "refuse": """refuse refusal decline reject rejection fail failure unable unsuccessful
        unsuccessfully waive refrain resist ineligible""",
    "cancel": """cancel cancellation scrap abandon abort terminate termination withdraw postpone
        delay suspend halt stay drop dismiss overturn quash reverse revoke skip miss""",
    "prevent": """prevent block bar ban prohibit forbid stop thwart foil avert avoid escape evade
        spare deter save protect""",
    "will": "will 'll ’ll wo shall",
    "would": "would 'd ’d",
    "may": "may might could can ca",
    "must": "must should need require ought",
    "if": "if unless whether",
    "until": "until before pending ahead await upcoming forthcoming imminent soon next",
    "plan": """plan schedule expect intend intention due slate prepare propose proposal agree
        agreement promise pledge vow offer bid""",
    "want": """want hope wish seek ask request demand urge call order recommend consider threaten
        threat warn fear risk face""",
    "try": "try attempt effort plot conspire conspiracy",
    "allege": """allege allegedly allegation accuse accusation suspect suspicion claim believe think
        reportedly rumor apparent apparently charge""",
    "possible": "possible possibly possibility potential likely probably perhaps maybe chance",
    "often": """often usually typically generally always sometimes routinely frequently every any
        anyone common rate""",
    "now": "now currently current ongoing continue still remain underway amid since",
    "ago": "ago last earlier previous previously already yesterday recent recently after follow",
}
KIND_OF = {lemma: kind for kind, lemmas in _KINDS.items() for lemma in lemmas.split()}
NEGATORS = frozenset(["not", "no", "without", "nearly"])
BLOCKERS = frozenset(["deny", "refuse", "cancel", "prevent"])
FUTURES = frozenset(["will", "until", "plan"])
DOUBTS = frozenset(["would", "may", "must", "if", "want", "try", "allege", "possible"])
