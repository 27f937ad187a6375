# Makefiles may name the rules here; they lie in share.
include $(dir $(lastword $(MAKEFILE_LIST)))share/tracetsv.mk
