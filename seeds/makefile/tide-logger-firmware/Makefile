# Firmware for the estuary tide logger (STM32L4, pressure sensor, LoRa uplink).
#
#   make                 build for the rev C board
#   make BOARD=revb      the six older units on the north piles
#   make flash SERIAL=17 program a unit and write its calibration

BOARD ?= revc
CROSS ?= arm-none-eabi-
PYTHON ?= python3
VERSION := $(shell git describe --tags --dirty 2>/dev/null || echo 0.0.0-local)

CC := $(CROSS)gcc
OBJCOPY := $(CROSS)objcopy
SIZE := $(CROSS)size
HOSTCC ?= cc

BUILD := build/$(BOARD)
IMAGE := $(BUILD)/tidelog

# The bootloader owns the first 24 KiB and the last page holds the calibration.
APP_ORIGIN = 0x08006000
CAL_ORIGIN = 0x0803F800
FLASH_BUDGET = 235520

SRCS := src/main.c src/schedule.c src/burst.c src/ringlog.c \
        src/uplink.c src/crc16.c drivers/rtc.c drivers/sx1262.c \
        drivers/spi_flash.c
ARCH := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
CPPFLAGS = -Iinclude -I$(BUILD)/gen -DVERSION='"$(VERSION)"'
CFLAGS = $(ARCH) -std=c11 -Wall -Wextra -Wdouble-promotion -ffunction-sections
LDFLAGS = $(ARCH) -Tld/stm32l432.ld --specs=nano.specs -Wl,--gc-sections
LDLIBS = -lm

ifeq ($(BOARD),revb)
  SRCS += drivers/ms5803.c
  # Rev B has no load switch on the radio, so it sleeps at 41 uA, not 6.
  CPPFLAGS += -DHSE_HZ=8000000 -DUPLINK_EVERY_MIN=60
else ifeq ($(BOARD),revc)
  SRCS += drivers/ms5837.c drivers/load_switch.c
  CPPFLAGS += -DHSE_HZ=16000000 -DUPLINK_EVERY_MIN=15
else
  $(error BOARD must be revb or revc, not $(BOARD))
endif

ifdef DEBUG
  CFLAGS += -Og -g3
  CPPFLAGS += -DTRACE_BAUD=115200
else
  CFLAGS += -Os -flto
  LDFLAGS += -flto
endif

OBJS := $(SRCS:%.c=$(BUILD)/%.o) $(BUILD)/startup.o
TESTS := $(patsubst test/%.c,build/host/%,$(wildcard test/test_*.c))

define openocd
openocd -f interface/stlink.cfg -f target/stm32l4x.cfg -c "adapter speed 950" -c "$(1)"
endef

.PHONY: all size test flash erase-log lint release clean distclean
.DELETE_ON_ERROR:

all: $(IMAGE).bin size

$(IMAGE).elf: $(OBJS) ld/stm32l432.ld
	$(CC) $(LDFLAGS) -Wl,-Map=$(IMAGE).map -o $@ $(OBJS) $(LDLIBS)

%.bin: %.elf
	$(OBJCOPY) -O binary --gap-fill 0xFF $< $@
	$(PYTHON) tools/stamp_crc.py --offset 0x1C0 $@

$(BUILD)/%.o: %.c | $(BUILD)/gen/fir_taps.h
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/startup.o: ld/startup.S
	@mkdir -p $(@D)
	$(CC) $(ARCH) -c $< -o $@

# With LTO, GCC 12 reorders the busy-wait ahead of the chip select.
$(BUILD)/drivers/sx1262.o: CFLAGS += -fno-lto

# Low-pass filter that takes out wind waves and boat wash but keeps the seiche.
$(BUILD)/gen/fir_taps.h: tools/design_fir.py
	@mkdir -p $(@D)
	$(PYTHON) $< --rate 4 --cutoff 0.0167 --taps 241 > $@

size: $(IMAGE).bin
	@$(SIZE) $(IMAGE).elf
	@used=$$(wc -c < $<); \
	  echo "$$used of $(FLASH_BUDGET) bytes"; \
	  test $$used -le $(FLASH_BUDGET)

build/host/test_%: test/test_%.c src/%.c test/fake_hal.c
	@mkdir -p $(@D)
	$(HOSTCC) -Iinclude -Itest -g -fsanitize=address,undefined $^ -lm -o $@

test: $(TESTS)
	@for t in $^; do echo "== $$t"; $$t || exit 1; done
	$(PYTHON) tools/replay.py test/data/spring_tide.csv --tolerance-mm 3.5

build/cal/%.bin: calibration/units.csv tools/pack_cal.py
	@mkdir -p $(@D)
	$(PYTHON) tools/pack_cal.py --serial $* --density 1018.5 $< $@

flash: $(IMAGE).bin $(if $(SERIAL),build/cal/$(SERIAL).bin)
	$(call openocd,program $< verify $(APP_ORIGIN) reset exit)
ifdef SERIAL
	$(call openocd,program build/cal/$(SERIAL).bin verify $(CAL_ORIGIN) reset exit)
else
	@echo "No SERIAL given: the calibration page was left as it is."
endif

# Download first! This cannot be undone and a full chip holds 14 months.
erase-log:
	@printf 'Type the serial number to erase its log: '; read n; \
	  $(PYTHON) tools/console.py --expect-serial "$$n" erase

# Field work. The cable enumerates as ttyACM0 unless the ST-Link got there first.
PORT ?= /dev/ttyACM0
STAMP := $(shell date -u +%Y%m%dT%H%MZ)
export TIDELOG_PORT = $(PORT)

.PHONY: download set-clock
.PRECIOUS: field/%.raw

download: field/$(STAMP).csv

field/%.raw:
	mkdir -p field
	$(PYTHON) tools/console.py --baud 460800 dump > $@.part
	mv $@.part $@

# Heights are above chart datum, 2.87 m below the bolt on the harbour steps.
field/%.csv: field/%.raw calibration/units.csv
	$(PYTHON) tools/decode.py --datum-offset -2.87 --baro field/baro.csv $< > $@
	@awk -F, 'NR > 1 && $$4 != "ok" { n++ } END { print n + 0, "suspect bursts" }' $@

set-clock:
	chronyc waitsync 6 0.05
	$(PYTHON) tools/console.py clock --report-drift --set now

$(IMAGE).lst: $(IMAGE).elf
	$(CROSS)objdump -dS --no-show-raw-insn $< > $@

lint:
	cppcheck --quiet --enable=warning,portability --error-exitcode=1 -Iinclude src drivers
	-clang-format --dry-run $(SRCS)

release: test
	@case "$(VERSION)" in *dirty*|*local*) echo "Commit and tag first."; exit 1;; esac
	$(MAKE) BOARD=revb all
	$(MAKE) BOARD=revc all
	mkdir -p dist
	cp build/revb/tidelog.bin dist/tidelog-$(VERSION)-revb.bin
	cp build/revc/tidelog.bin dist/tidelog-$(VERSION)-revc.bin
	cd dist && sha256sum tidelog-$(VERSION)-*.bin > SHA256SUMS

clean:
	$(RM) -r $(BUILD) build/host

distclean: clean
	$(RM) -r build dist

-include $(OBJS:.o=.d)
