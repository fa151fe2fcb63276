find_package(Threads REQUIRED)

pybind11_add_module(_learning
  adviser.cpp
  aligner.cpp
  aligner_training.cpp
  bindings.cpp
  bitext.cpp
  brackets.cpp
  characters.cpp
  choices.cpp
  classes.cpp
  comparison.cpp
  compounds.cpp
  dates.cpp
  decoder.cpp
  judges.cpp
  knowledge.cpp
  layout.cpp
  lookup.cpp
  ngrams.cpp
  order.cpp
  panel.cpp
  phrases.cpp
  pivot.cpp
  proposal.cpp
  query.cpp
  query_phrases.cpp
  sequences.cpp
  spacing.cpp
  tokens.cpp
  training.cpp
  trees.cpp
  tuning.cpp
  weights.cpp
  wording.cpp
)
target_include_directories(_learning PRIVATE ..)
target_link_libraries(_learning PRIVATE Threads::Threads)
install(TARGETS _learning DESTINATION paramatch)
