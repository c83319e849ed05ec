#pragma once

#include <span>
#include <vector>

#include "embedding/model.h"

namespace triplelab {

struct BuiltQueries {
  Var rows;
  Var anchors;
  Var relations;
  Var shared;
  std::span<const Id> relationRows;  // Where the rows of `relations` come from.
};

// A model applied to given vectors, wherever they come from. Holds views only.
struct Decoder {
  const Model& model;
  ConstRows entities;
  ConstRows relations;
  ConstRows shared;
  // The second half of `relations` then holds a relation of its own for each head query.
  bool reciprocal = false;

  Id relationRow(const Query& query) const {
    return query.relation + (reciprocal && query.side == Side::Head ? relations.count / 2 : 0);
  }

  // Clears the tape first. The queries are all for one side, and are built fastest when sorted by relation.
  BuiltQueries build(Tape& tape, std::span<const Query> queries) const;

  // The score of every entity as an answer.
  std::vector<float> scoreAll(const Query& query) const;
};

// Cuts queries that are sorted by side into pieces of at most `most`, each for one side.
void cutBySide(std::span<const Query> queries, int most, std::vector<Range>& pieces);

// Fails with "diverged" unless every score is finite.
void requireFinite(std::span<const float> scores);

}  // namespace triplelab
