"""One small step of each kind, as an author would write it."""

TALK = 'kind = "talk"\ntalk = "Ada: Hello."'

OPTIONS = """ask = "Does the money move?"
option = [{ text = "Yes", correct = true, why = "No guard." }, { text = "Not a cent", why = "It does." }]"""

WHY = f'kind = "why"\n{OPTIONS}'

PREDICT = f"""kind = "predict"
{OPTIONS}
claim = {{ set = {{ prompt = "none", hook = "none" }}, expect = {{ refunded = 2000 }} }}"""

FIX = """kind = "fix"
goal = "Stop the refund."
hint = "Think of the number two."
start = { set = { exit_code = 1, on_failure = "continue" }, expect = { refunded = 2000 } }
claim.set = { prompt = "none", hook = "command", exit_code = 2, on_failure = "continue" }
claim.expect = { refunded = 0 }
after = "Kai: Mended." """

RUNS = """run = [
  { label = "Unguarded", claim = { set = { prompt = "none", hook = "none" }, expect = { refunded = 2000 } } },
  { label = "Guarded", claim = { expect = { refunded = 0 } }, after = "Ada: Good call." },
]"""

COMPARE = f'kind = "compare"\n{RUNS}'

CHOOSE = f'kind = "choose"\nask = "Which?"\n{RUNS}'

SORT = """kind = "sort"
rule = [
  { text = "Sound warm", home = "prompt", cost = "A curt reply." },
  { text = "Keep the limit", home = "code", cost = "Real money." },
]"""

CODE = 'kind = "code"\nplain = { "deny" = "Say no." }'
