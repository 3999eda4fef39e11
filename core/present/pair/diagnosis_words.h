#pragma once

#include "core/engines/diagnosis/diagnosis.h"

#include <string>

namespace hitscope {

// What went wrong and what to change; or that it agrees; or how it differs, when no known mistake fits.
std::string diagnosisMessage(const Diagnosis& diagnosis, const Answer& answer);

// "412 of 10,000 disagree; face-axes-only explains 409".
std::string historySummary(const CaseHistory& history);

} // namespace hitscope
