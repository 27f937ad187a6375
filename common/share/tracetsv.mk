# Converts every trace and profile under IN to a table under OUT; see tracetsv.mk(7).
#
#	make -j4 -k -f tracetsv.mk IN=traces OUT=tables
#
# make cannot hold every file name, so tracetsv-batch.sh finds the work that is to do and spells
# it in harmless characters. Each job then becomes a phony target with the name of its table.

tracetsv_script := $(dir $(lastword $(MAKEFILE_LIST)))tracetsv-batch.sh

SYSTRACE ?= *.html *.htm *.ctrace *.atrace *.ftrace *.htrace *.systrace *.trace
CALLTREE ?= callgrind.out* cachegrind.out* *.callgrind *.kcg
PROFILE ?= profile.raw*
OPROFILE ?= oprofile_data

# What tsvtop is told when it ranks all inputs of a kind.
SYSTRACE_TOP ?= -g name
CALLTREE_TOP ?= -g function
PROFILE_TOP ?= -g function
OPROFILE_TOP ?= -g image,event

.PHONY: all clean tracetsv tracetsv-clean
all: tracetsv
clean: tracetsv-clean
tracetsv:

tracetsv_settings = IN OUT MAP \
	$(foreach kind,SYSTRACE CALLTREE PROFILE OPROFILE,$(kind) $(kind)_TABLES $(kind)_FLAGS $(kind)_TOP)
tracetsv_quote = '$(subst ','\'',$(1))'
tracetsv_run := $(foreach v,$(tracetsv_settings),$(v)=$(call tracetsv_quote,$($(v)))) \
	sh $(call tracetsv_quote,$(tracetsv_script))
tracetsv_letters := $(filter-out -%,$(firstword $(MAKEFLAGS)))
tracetsv_announce = $(if $(findstring s,$(tracetsv_letters)),,echo $@;)
tracetsv_cleaning := $(filter clean tracetsv-clean,$(MAKECMDGOALS))

tracetsv-clean:
	@$(tracetsv_run) clean

# $(1) is a job: its action, its kind, its target, and the rest of the script's operands.
define tracetsv_rule
.PHONY: $(word 3,$(1))
tracetsv: $(word 3,$(1))
$(if $(filter rank,$(word 1,$(1))),$(word 3,$(1)): tracetsv-$(word 2,$(1)),tracetsv-$(word 2,$(1)): $(word 3,$(1)))
$(word 3,$(1)): | $(if $(tracetsv_cleaning),tracetsv-clean)
	@$(if $(filter refuse,$(word 1,$(1))),,$$(tracetsv_announce)) $$(tracetsv_run) $(1) \
		$$($(word 2,$(1))_$(if $(filter rank,$(word 1,$(1))),TOP,FLAGS))
endef

.PHONY: tracetsv-SYSTRACE tracetsv-CALLTREE tracetsv-PROFILE tracetsv-OPROFILE

ifneq ($(filter-out clean tracetsv-clean,$(or $(MAKECMDGOALS),all)),)
tracetsv_jobs := $(shell $(tracetsv_run) plan \
	$(if $(tracetsv_cleaning)$(findstring B,$(tracetsv_letters)),all,stale))
ifneq ($(lastword $(tracetsv_jobs)),end)
$(error nothing was converted)
endif
$(foreach job,$(filter-out end,$(tracetsv_jobs)),$(eval $(call tracetsv_rule,$(subst :, ,$(job)))))
endif
