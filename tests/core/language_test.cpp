// The rule language: spellings, names, errors and limits.
#include "logic/query_search.h"
#include "logic_support.h"

namespace triplelab {
namespace {

const char* const kPeople = "p(ann, bob), q(bob, cat), s(a, b2), \"was at\"(ann, \"Paris (TX)\")";

std::string spellingOf(const std::string& text) {
  return rulesOn(*graphOf(kPeople), text).statements()[0].text;
}

testing::AssertionResult refuses(const std::string& text, const std::string& fragment,
                                 ErrorCode code = ErrorCode::InvalidData) {
  return fails([&] { rulesOn(*graphOf(kPeople), text); }, code, fragment);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Language, ReadsEverySpellingOfARuleAlike) {
  for (const char* text :
       {"p(x,y) ∧ ¬q(y,z) ⇒ s(x,z) ∨ s(z,x)", "p(x, y) and not q(y, z) => s(x, z) or s(z, x)",
        "p(x,y)&&!q(y,z)->s(x,z)||s(z,x).", "p(x,y), ~q(y,z) → s(x,z) | s(z,x) # why",
        "∀x,y,z (p(x,y) ^ NOT q(y,z) ==> s(x,z) \\/ s(z,x))",
        "forall x forall y: (p(?x,?y)) &\n  not(q(y,z))\n  implies s(x,z)\n  or s(z,x);",
        "s(x,z) or s(z,x) :- p(x,y), not q(y,z)."}) {
    EXPECT_EQ(spellingOf(text), "p(x, y) ∧ ¬q(y, z) ⇒ s(x, z) ∨ s(z, x)") << text;
  }
  EXPECT_EQ(spellingOf("p(x,y) <=> q(y,x)"), "p(x, y) ⇔ q(y, x)");
  EXPECT_EQ(spellingOf("x != y, p(x,z), p(y,z) => false"), "x ≠ y ∧ p(x, z) ∧ p(y, z) ⇒ ⊥");
  EXPECT_EQ(spellingOf("p(x,y) or q(x,y) and not (s(x,y) or x=ann) => p(y,x)"),
            "p(x, y) ∨ q(x, y) ∧ ¬(s(x, y) ∨ x = \"ann\") ⇒ p(y, x)");
}

TEST(Language, ReadsPrologAndSlides) {
  EXPECT_EQ(spellingOf("s(X,Z) :-\n  p(X,Y),\n  \\+ q(Y,Z), X \\= Z."),
            "p(X, Y) ∧ ¬q(Y, Z) ∧ X ≠ Z ⇒ s(X, Z)");
  for (const char* text : {":- p(x,x).", "∀x ∈ E: ¬p(x,x)", "p(x,x) –> False"})
    EXPECT_EQ(spellingOf(text), "p(x, x) ⇒ ⊥") << text;
  EXPECT_EQ(spellingOf("p(𝑥,x₁)\u200B => -p(x₁,𝑥)"), "p(𝑥, x₁) ⇒ ¬p(x₁, 𝑥)");
  EXPECT_EQ(graphOf("p(ann, bob)\np(bob, cat)\n:- p(X, X).")->trueFactCount(), 2);
}

TEST(Language, RefusesWhatCouldBeReadInTwoWays) {
  const auto refusesText = [](const char* text, const char* fragment) {
    return fails([&] { graphOf(text); }, ErrorCode::InvalidData, fragment);
  };
  EXPECT_TRUE(
      refusesText("p(ann, bob)\np(x, y),\np(y, z) => q(y, z)", "Line 2, column 9: a comma ends this line"));
  EXPECT_TRUE(refusesText("p(x, y) => q(x, y),\np(ann, bob)", "Line 1, column 19: a comma ends this line"));
  EXPECT_TRUE(refusesText("p(?x, ?y)\np(ann, bob)", "is a variable, but this line has no arrow"));
  EXPECT_TRUE(refusesText("p(x, y) => p(y, x)", "There are rules, but no facts"));
  EXPECT_TRUE(refusesText("Symmetry: p(x, y) => p(y, x)", "column 1: expected a relation and its bracket"));
  EXPECT_TRUE(refuses("p(X, y) & p(y, x) => q(X, y)", "x and X would be different variables"));
  EXPECT_NE(
      graphOf("p(ann, bob)\nnot p(x, x)")->report().notes.at(0).find("Line 2, column 5: there is no arrow"),
      std::string::npos);

  const Graph married = graphOf("marriedTo(ann, bob)");
  EXPECT_TRUE(fails([&] { rulesOn(*married, "marriedTo(x, y) => mariedTo(y, x)"); }, ErrorCode::UnknownLabel,
                    "Did you mean"));
  EXPECT_EQ(rulesOn(*married, "marriedTo(x, y) => \"mariedTo\"(y, x)").statements()[0].text,
            "marriedTo(x, y) ⇒ \"mariedTo\"(y, x)");
}

TEST(Language, TellsVariablesFromEntities) {
  EXPECT_EQ(spellingOf("p(ann, x') and \"was at\"(?who, \"Paris (TX)\") => q(x', ?who)"),
            "p(\"ann\", x') ∧ \"was at\"(?who, \"Paris (TX)\") ⇒ q(x', ?who)");
  EXPECT_EQ(spellingOf("s(\"a\", ?a) => p(?a, \"b2\")"), "s(\"a\", ?a) ⇒ p(?a, \"b2\")");
  EXPECT_EQ(spellingOf("∀a, ann: p(a, ann) => p(ann, a)"), "p(?a, ?ann) ⇒ p(?ann, ?a)");
  EXPECT_TRUE(
      refuses("p(x, a) => q(a, x)", "Line 1, column 6: a looks like a variable, but is also an entity"));
  EXPECT_TRUE(refuses("p(x, person) => q(x, x)",
                      "column 6: The graph has no entity \"person\". A variable is",
                      ErrorCode::UnknownLabel));
}

TEST(Language, NamesTheLineAndColumnOfAMistake) {
  EXPECT_TRUE(refuses("p(x,y) => p(y,x)\n¬p(x,y) ∧ => q(x,y)", "Line 2, column 11: expected an atom"));
  EXPECT_TRUE(refuses("p(x,y) => q(x,z)", "column 15: the variable z stands on only one side"));
  EXPECT_TRUE(refuses("p(x,y) and q(y,z) <=> s(x,z)", "the variable y stands on only one side"));
  EXPECT_TRUE(refuses("p(x,y)", "expected \"=>\" and a conclusion"));
  EXPECT_TRUE(refuses("p(x,y) => q(x,y) => s(x,y)", "column 18: a rule has only one arrow"));
  EXPECT_TRUE(refuses("p(x,y) => exists z q(x,z)", "a quantifier can stand only at the start"));
  EXPECT_TRUE(refuses("p(x,y,z) => q(x,y)", "column 6: expected \")\""));
  EXPECT_TRUE(
      refuses("pp(x,y) => q(x,y)", "column 1: The graph has no relation \"pp\"", ErrorCode::UnknownLabel));
  EXPECT_TRUE(refuses("p(x,y) => not qq(x,y)", "no relation \"qq\"", ErrorCode::UnknownLabel));
}

TEST(Language, LetsAConclusionIntroduceARelation) {
  EXPECT_EQ(rulesOn(*graphOf(kPeople), "new(x,y) => not p(y,x)\np(x,y) => new(y,x)").relations().size(), 5);
}

TEST(Language, RefusesWhatPassesItsLimits) {
  const ErrorCode large = ErrorCode::TooLarge;
  EXPECT_TRUE(refuses(repeated("(", 100'000) + "p(x,y)", "more than 32 deep", large));
  EXPECT_TRUE(refuses(repeated("not ", 100'000) + "p(x,y)", "more than 32 deep", large));
  EXPECT_TRUE(refuses(repeated("p(x,y) and ", 32) + "p(x,y) => q(x,y)", "more than 32 atoms", large));
  EXPECT_TRUE(
      refuses(repeated("(p(x,y) or q(x,y)) and ", 9) + "p(x,y) => q(x,y)", "more than 256 cases", large));
  EXPECT_TRUE(refuses(repeated("p(x,y) => q(x,y)\n", 1001), "1000 rules", large));
  std::string chain;
  for (int i = 0; i < 17; ++i) chain += concat("p(x", i, ", x", i + 1, "), ");
  EXPECT_TRUE(refuses(chain + "p(x0, x1) => q(x0, x1)", "16 variables", large));
}

TEST(Language, SetsRulesAsideFromFacts) {
  GraphBuilder builder;
  Parser parser(
      "p(ann, bob), p(bob, cat)\n  p(x, y), p(y, z) => g(x, z). or(ann, cat)\nnot p(cat, "
      "ann)\n[test]\n¬p(ann, ann) p(x,y)\n  => p(y,x)",
      builder);
  parser.finish();
  builder.finish();
  const KnowledgeGraph& graph = *builder.graph();
  EXPECT_EQ(graph.trueFactCount(), 3);
  EXPECT_EQ(graph.partOf(factOf(graph, "cat", "p", "ann")), Part::False);
  EXPECT_EQ(graph.partOf(factOf(graph, "ann", "p", "ann")), Part::TestFalse);
  ASSERT_EQ(parser.rules().size(), 2);
  EXPECT_EQ(parser.rules()[0].text, "p(x, y), p(y, z) => g(x, z).");
  EXPECT_EQ(parser.rules()[1].origin.line, 5);
  EXPECT_EQ(parser.rules()[1].origin.column, 14);
}

TEST(Language, KnowsThePatternsAndWhatHasAClosure) {
  for (const PatternType& type : kPatterns)
    EXPECT_EQ(rulesAlone(exampleRule(type.pattern)).statements()[0].pattern, type.pattern);
  EXPECT_EQ(rulesAlone("b(v, u) & a(u, w) -> c(v, w)").statements()[0].pattern, Pattern::Composition);
  EXPECT_EQ(rulesAlone("a(x, y) & a(y, z) -> a(x, z)").statements()[0].pattern, std::nullopt);
  const auto useOf = [](const char* text) { return rulesAlone(text).rules()[0].use; };
  EXPECT_EQ(useOf("a(x,y) or b(x,y) => c(x,y) and not c(y,x)"), Rule::Use::Derives);
  EXPECT_EQ(useOf("a(x,y) => not (b(x,y) and c(x,y))"), Rule::Use::Forbids);
  EXPECT_EQ(useOf("a(x,y) => b(x,y) or c(x,y)"), Rule::Use::CheckOnly);
  EXPECT_EQ(useOf("a(x,y) and not b(x,y) => c(x,y)"), Rule::Use::CheckOnly);
}

// Whatever the text, reading it succeeds or fails with an Error, and a rule that is read writes itself back.
TEST(Fuzz, TheRuleParser) {
  const std::vector<std::string> pieces{
      "(",      ")",  ",",   "\"",  "“",      "\\",       "¬",    "not ",  " and ", " or ", "=>",
      "<=>",    ":-", "∀x ", "∃y ", "?",      "≠",        "=",    "false", "\n",    "\r",   "#",
      "[test]", ".",  "x",   "ann", "p(x,y)", "q(ann,z)", "\xE2", "\xC2",  "'"};
  const std::vector<std::string> starts{std::string(kPeople) + "\n∀x,y (p(x,y) ∧ ¬(q(y,x) ∨ x ≠ y) ⇒ s(x,y))",
                                        "p(ann,bob). p(x,y) <=> \"a b\"(y,x)\n¬p(bob,ann)",
                                        "exists z: p(x,z) and not q(z,?y) or x = \"ann\""};
  const Graph people = graphOf(kPeople);
  int rulesRead = 0;
  int refused = 0;
  for (int round = 0; round < fuzzRounds(); ++round) {
    Random random(round, Stream::Shuffle);
    const std::string text = mutated(starts[round % 3], pieces, random);
    try {
      if (round % 3 == 2) {
        const ConjunctiveQuery query = readQuery(text, people->entities(), people->relations());
        Evidence evidence(people, Part::Test, people->relations().size());
        if (query.variables.size() <= 4) QuerySearch(evidence, query, 5).finish();
        continue;
      }
      GraphBuilder builder;
      Parser parser(text, builder);
      finishInSlices(parser);
      const KnowledgeGraph& graph = *builder.graph();
      const RuleSet rules(parser.rules(), graph.entities(), graph.relations());
      for (const Statement& statement : rules.statements()) {
        const RuleText again{statement.text, {}};
        ASSERT_NO_THROW(EXPECT_EQ(
            RuleSet({&again, 1}, graph.entities(), rules.relations()).statements()[0].text, statement.text))
            << statement.text;
        ++rulesRead;
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(rulesRead, fuzzRounds() / 100);
  EXPECT_GT(refused, fuzzRounds() / 10);
}

}  // namespace
}  // namespace triplelab
