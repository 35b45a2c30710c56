"""Lemmas that bear on an event's attributes. The classifier learns how far each kind reaches."""

_KINDS = {
    "not": "not n't n’t never neither nor",
    "no": "no none nobody nothing zero nowhere",
    "without": "without instead rather",
    "nearly": "nearly almost barely narrowly",
    "deny": """deny denial dispute refute false falsely untrue fake hoax bogus baseless unfounded
        fabricate disprove debunk disavow lie""",
    "refuse": """refuse refusal decline reject rejection fail failure unable unsuccessful
        unsuccessfully waive refrain resist ineligible rule_out turn_down vote_down veto rebuff
        spurn ignore forgo forego withhold boycott shun balk neglect unwilling inability default
        renege abortive botch""",
    "cancel": """cancel cancellation scrap abandon abort terminate termination withdraw postpone
        delay suspend halt stay drop dismiss overturn quash reverse revoke skip miss call_off
        put_off break_off give_up back_out pull_out drop_out back_off fall_through fall_apart
        throw_out postponement suspension shelve scuttle scrub nix rescind annul vacate commute
        defer freeze""",
    "prevent": """prevent block bar ban prohibit forbid stop thwart foil avert avoid escape evade
        spare deter save protect outlaw preclude derail disrupt forestall head_off stave_off
        ward_off dodge elude shield dissuade prevention prohibition moratorium""",
    "lack": "lack absence free immune immunity exempt exemption reprieve impossible unlikely",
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
BLOCKERS = frozenset(["deny", "refuse", "cancel", "prevent", "lack"])
FUTURES = frozenset(["will", "until", "plan"])
DOUBTS = frozenset(["would", "may", "must", "if", "want", "try", "allege", "possible"])
# The arcs and the prepositions by which a word's cue reaches down to its dependents.
OPEN_ARCS = frozenset(
    ["nsubj", "nsubjpass", "dobj", "attr", "oprd", "acomp", "xcomp", "pcomp", "acl"]
) | {"compound", "amod", "nmod"}
OPEN_PREPOSITIONS = frozenset(["of", "for", "to", "from", "on", "against", "about", "without"])
