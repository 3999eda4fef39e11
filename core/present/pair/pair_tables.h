#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

// Each shows only what is known at the step `cursor`.
namespace hitscope {

// A faint row with only the axis's number and name, and `cells` in all.
Row emptyAxisRow(Axis axis, std::size_t cells);
Table axisTable(const PairAnalysis& pair, std::size_t cursor);
Table contactTable(const PairAnalysis& pair, std::uint32_t box, std::size_t cursor);

// Our answer and the others', then what each engine was built with.
std::vector<Table> comparisonTables(const BodyAnalysis& analysis);
Role roleOfComparison(const Comparison& comparison);
std::string nameOf(const Comparison& comparison);

// The contacts that have been kept by that step.
std::vector<Contact> contactsKnownAt(const PairAnalysis& pair, std::size_t cursor);

} // namespace hitscope
